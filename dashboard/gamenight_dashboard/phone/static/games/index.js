// The games by id, as `contract.js` describes them. They import the screens that import this
// module, so `main.js` fills it in.
import { knows, plain } from "../words.js";

export const GAMES = {};

/** Games are an open set: at an unknown one, the phone still holds a seat and the controls. */
export const gameOf = ({ game }) => GAMES[game] ?? { phases: {} };

/** The message table that says how this table's game is played, if there is one. */
export function wordsOf(table) {
  const { words } = gameOf(table);
  return typeof words === "function" ? words(table.options) : words;
}

export const asks = (table) => gameOf(table).asks?.(table.options) ?? {};

/** Whether the table is waiting for this player's move. */
export const isAwaited = (table, player) =>
  player?.actions.some((action) => gameOf(table).awaited?.(table, player).includes(action)) ??
  false;

export const gameName = (game) => (knows(`game.${game}.name`) ? plain(`game.${game}.name`) : game);
