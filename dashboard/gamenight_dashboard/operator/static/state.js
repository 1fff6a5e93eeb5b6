// All that the page knows. Forgetting the key forgets the rest.

/**
 * @typedef {"games" | "nights" | "decks"} Kind
 *
 * @typedef {object} Thing A game, a night or a deck.
 * @property {Kind} kind
 * @property {any} view As the API gave it.
 * @property {number} bytes
 * @property {string} [changedAt]
 * @property {boolean} [isGone] Its row stays, so that no other moves under the pointer.
 *
 * @typedef {object} Start Where a page starts.
 * @property {string} after
 * @property {number} skipped
 *
 * @typedef {object} List
 * @property {Thing[]} things One page of them.
 * @property {Start[]} trail Each page up to that one.
 * @property {number} [total]
 * @property {string | null} [next]
 * @property {Date} [readAt]
 * @property {object} [asking] Stands for the latest request, until it is answered.
 * @property {string} [trouble] A message's key.
 *
 * @typedef {object} Vitals
 * @property {string} version
 * @property {{games: number, players: number, guests: number}} in_play
 * @property {{used_bytes: number | null, max_bytes: number | null, full: boolean}} redis
 * @property {{running: number, overdue_seconds: number}} timers
 * @property {{stored: number, overdue_seconds: number}} webhooks
 *
 * @typedef {object} State
 * @property {string | null} key
 * @property {string | null} refusal Why the page asks for a key, as a message's key.
 * @property {(Vitals & {readAt: Date}) | null} vitals
 * @property {string | null} outage Why those are stale, as a message's key.
 * @property {Kind} shown
 * @property {string} typed What the search box holds.
 * @property {string} search
 * @property {string} filter
 * @property {Record<Kind, List>} lists
 * @property {{key: string, values?: object} | null} notice
 */

export const FIRST_PAGE = [{ after: "", skipped: 0 }];

/** @returns {List} */
const unread = () => ({ things: [], trail: FIRST_PAGE });

/** @returns {State} */
export const blank = () => ({
  key: null,
  refusal: null,
  vitals: null,
  outage: null,
  shown: "games",
  typed: "",
  search: "",
  filter: "all",
  lists: { games: unread(), nights: unread(), decks: unread() },
  notice: null,
});

export const state = blank();
export const changes = new EventTarget();

/** @param {Partial<State>} [fields] */
export function changed(fields) {
  Object.assign(state, fields);
  changes.dispatchEvent(new Event("state"));
}
