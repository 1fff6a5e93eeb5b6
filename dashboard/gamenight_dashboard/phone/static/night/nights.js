// The nights that this phone has been to, the latest first.
import { keep, recall } from "../memory.js";
import { seatInPlay, state, update } from "../state.js";

const MOST_NIGHTS = 12;

/**
 * @typedef {object} Night
 * @property {string} id
 * @property {string} code
 * @property {string} [name]
 * @property {string} [language]
 * @property {string | null} [token]
 * @property {string | null} [guest] The id of the guest whose token that is.
 * @property {string} [guestName]
 * @property {string} [string] The private `guest` string that this phone comes with.
 * @property {{key: string, name: string, token?: string} | null} [joining] A join with no reply yet.
 * @property {string | null} [link] The token of a private link, until it has been tried.
 * @property {"erased" | "merged" | "moved" | "deleted" | null} [lost]
 * @property {string | null} [dismissed] The announcement that has been read.
 * @property {string} [table] The code of the last table that this phone was at.
 * @property {string | null} [left] The session that the guest chose to leave, until they sit again.
 * @property {boolean} [byTable] This phone came by a table's code, and never by the night's.
 */

/** @type {() => Night[]} */
export const nights = () => recall().nights ?? [];

/** @type {(id: string) => Night | undefined} */
export const recallNight = (id) => nights().find((night) => night.id === id);

/** @type {(night: Night) => boolean} */
export const isGuestOf = ({ token, lost }) => !!token && !lost;

/**
 * The night is also shown so, if it is the one that is open.
 * @param {string} id
 * @param {Partial<Night>} changes
 */
export function keepNight(id, changes) {
  const night = { ...recallNight(id), ...changes, id };
  keep({ nights: [night, ...nights().filter((other) => other.id !== id)].slice(0, MOST_NIGHTS) });
  if (state.night?.id === id) update({ night: { ...state.night, ...changes } });
}

/** Whether the seat in play is that of the night's guest, and not of someone who shares the phone. */
export function isGuestsSeat() {
  if (!state.me) return false;
  const { token, string } = state.night;
  return !state.token || state.token === token || (!!string && seatInPlay()?.guest === string);
}

/** Until a night has a round, whoever came by a table's code just plays at that table. */
export const isTableOnly = () => !!state.me && !!state.night.byTable && !state.me.round;

export const isGuestInPlay = () => isGuestsSeat() && !isTableOnly();
