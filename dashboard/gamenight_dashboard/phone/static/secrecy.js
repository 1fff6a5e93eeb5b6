// When a phone that holds several seats may show the secrets of the one in play.
import { gameOf } from "./games/index.js";
import { seatInPlay, state, update } from "./state.js";

/** @typedef {import("./games/contract.js").ShownTable} ShownTable */

/** @returns {boolean} */
export const isShared = () => state.seats.length > 1;

/**
 * Names the secrets that the seat in play holds now, if it holds any.
 * @param {ShownTable} table
 * @returns {string | null}
 */
function dealOf(table) {
  const player = table.status === "playing" && table.player(seatInPlay()?.player);
  const deal = player && gameOf(table).deal?.(table, player);
  return deal ? `${table.id} ${player.id} ${deal}` : null;
}

/** @type {(table: ShownTable) => boolean} */
export const isCovered = (table) =>
  state.covered || (isShared() && ![null, state.shown?.deal].includes(dealOf(table)));

/** @type {(table: ShownTable) => void} */
export const uncover = (table) =>
  update({ covered: false, shown: { deal: dealOf(table), wait: table.wait } });

/**
 * For a secret that stays while the phone may go round: it shows only until the game moves on.
 * @type {(table: ShownTable) => boolean}
 */
export const isAskedFor = (table) => !isShared() || state.shown?.wait === table.wait;
