// What stands in for missing players: bots, or the narrator.
import { h } from "../dom.js";
import { secondary } from "../widgets.js";
import { say } from "../words.js";
import { addBot, editLobby, removeBot } from "../writes.js";

/** @typedef {import("../games/contract.js").ShownTable} ShownTable */

/** @type {(table: ShownTable) => boolean} */
const isShort = ({ start_refusal: refusal, pause_reason: reason, controls }) =>
  refusal === "too_few_players" || (reason === "too_few_players" && !controls.includes("resume"));

/** @type {(table: ShownTable, look?: string) => unknown} */
const botButton = (table, look = "button") =>
  table.takes_bots &&
  !table.isFull &&
  secondary("add-bot", say("phone.bots.add"), addBot, { look });

/** @type {(narrator: boolean, look?: string) => unknown} */
const narratorButton = (narrator, look = "button") =>
  secondary(
    narrator ? "narrator-on" : "narrator-off",
    say(narrator ? "phone.narrated.on" : "phone.narrated.off"),
    () => editLobby("narrator", { options: { narrator } }),
    { look, sends: "narrator" },
  );

/**
 * For the dock of a table that is short of players. A narrator makes no team whole.
 * @param {ShownTable} table
 * @returns {unknown}
 */
export function standInOffer(table) {
  if (!table.mayControl || !isShort(table)) return null;
  const { narrator, teams } = table.options;
  const mayNarrate = table.status === "lobby" && narrator === false && !teams;
  return [botButton(table, "button primary"), mayNarrate && narratorButton(true, "button primary")];
}

/**
 * The rest: one bot more, or less, or no narrator.
 * @param {ShownTable} table
 * @returns {unknown}
 */
export function standInButtons(table) {
  /** @param {import("../games/contract.js").Player} bot */
  const remove = ({ id, name }) =>
    secondary("remove-bot", say("phone.bots.remove", { name }), () => removeBot(id), {
      key: id,
      "data-player": id,
    });
  const inLobby = table.status === "lobby";
  const buttons = [
    !(inLobby && isShort(table)) && botButton(table),
    ...table.present.filter(({ bot }) => bot).map(remove),
    inLobby && table.options.narrator && narratorButton(false),
  ];
  return table.mayControl && buttons.some(Boolean) && h("div.row", buttons);
}
