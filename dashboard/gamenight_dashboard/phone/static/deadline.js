// In a timer's last second, each seat on this phone, or its place in the audience, sends what it
// has ready.
import { answerAlong } from "./audience/answers.js";
import { gameOf } from "./games/index.js";
import { state } from "./state.js";
import { tableOf } from "./table.js";
import { move } from "./writes.js";

/** @param {Event} tick `countdown.js` sends one each second. */
export function beatDeadline(tick) {
  if (/** @type {CustomEvent} */ (tick).detail !== 1 || !state.view) return;
  const table = tableOf(state.view);
  const along = !state.token && state.watching && gameOf(table).readyAlong?.(table);
  if (along) answerAlong(table, along);
  for (const player of table.held) {
    const { type, ...fields } = gameOf(table).ready?.(table, player) || {};
    if (player.actions.includes(type)) move(type, fields, player.token);
  }
}
