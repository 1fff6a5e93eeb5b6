// The nights that this phone has been to, the latest first.
import { keep, recall } from "../memory.js";
import { state, update } from "../state.js";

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
export const isGuestInPlay = () =>
  !!state.me && (!state.token || state.token === state.night.token);
