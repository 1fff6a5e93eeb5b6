// All that the page knows.

/**
 * @typedef {Record<string, any>} Cells A card's texts by column, or the deck's own details.
 *
 * @typedef {object} Deck
 * @property {string} id
 * @property {string} game
 * @property {string} language
 * @property {string} name
 * @property {Record<string, number>} counts
 * @property {boolean} private
 *
 * @typedef {object} Note An error or a warning of the API's.
 * @property {string} code
 * @property {string} [message]
 * @property {number | null} [row]
 * @property {string | null} [card]
 * @property {string | null} [column]
 * @property {Record<string, any>} [values]
 *
 * @typedef {object} Edit What was done to one card, and is not saved yet.
 * @property {Cells} base What the person saw as they did it.
 * @property {Cells} cells What they typed.
 * @property {boolean} [removed]
 * @property {Edit} [earlier] What a removal took the place of, in case it is refused.
 * @property {boolean} [revived] If the card is gone, it is to be added again.
 * @property {boolean} [sent] It may have been saved, with the reply lost.
 * @property {Note[]} [errors] Why it was refused.
 * @property {string} [refusedAt] The deck's `etag` then. Another state of it may take the edit.
 *
 * @typedef {object} Report How a tool's work went.
 * @property {string} key
 * @property {Cells} [values]
 * @property {Note[]} [notes]
 * @property {string[]} [added] The ids of the cards that it added.
 * @property {boolean} [isTrouble] It holds only until the server answers again.
 */

export const state = {
  /** @type {string | undefined} Only its owner has one. */
  token: undefined,
  /** @type {Deck | undefined} */
  deck: undefined,
  /** @type {string | undefined} */
  etag: undefined,
  /** @type {string[]} */
  columns: [],
  /** @type {Map<string, Cells>} As the server has them. */
  cards: new Map(),
  /** @type {Map<string, Edit>} */
  edits: new Map(),
  /** @type {Map<string, string>} The id that each card added here had before it was saved. */
  firstIds: new Map(),
  /** @type {Note[]} */
  warnings: [],
  /** @type {string | undefined} The first id of the card whose cell is open. */
  editing: undefined,
  saving: false,
  /** @type {string | undefined} The code of what keeps the page from loading or saving. */
  trouble: undefined,
  /** @type {Report | undefined} */
  report: undefined,
  /** @type {{key: string, values?: Cells, notes?: Note[]} | undefined} What was just not done. */
  refusal: undefined,
};

export const changes = new EventTarget();

/** @type {(what?: "state" | "edits") => void} */
export const changed = (what = "state") => void changes.dispatchEvent(new Event(what));
