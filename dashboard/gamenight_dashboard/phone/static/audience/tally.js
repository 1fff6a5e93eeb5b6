// A member's own tally. The API tells only of the last turn, so the phone adds them up.
import { state, update } from "../state.js";

/**
 * @param {string} id The session's.
 * @param {any} room Its room, as this member sees it.
 */
export function countLastTurn(id, room) {
  const { turn, you } = room?.last ?? {};
  const key = `${id} ${turn}`;
  if (typeof you?.right === "boolean" && state.results[key] !== you.right)
    update({ results: { ...state.results, [key]: you.right } });
}

/** @returns {{right: number, answers: number}} */
export function tally() {
  const results = Object.values(state.results);
  return { right: results.filter(Boolean).length, answers: results.length };
}
