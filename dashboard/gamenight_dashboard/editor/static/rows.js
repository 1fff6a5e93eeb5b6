// The grid's rows: the deck's cards under the person's edits, with what is said of each.
import { clashesOf, DETAILS, firstId, saved, shown } from "./edits.js";
import { state } from "./state.js";

/**
 * @typedef {import("./state.js").Note & {kind: "mistake" | "warned"}} Remark
 *
 * @typedef {object} Row
 * @property {string} key It outlasts the saving of a new card, and so does its open cell.
 * @property {string} id
 * @property {number} number
 * @property {import("./state.js").Cells} cells
 * @property {Remark[]} remarks
 * @property {boolean} canDrop Its change was refused, and there is a saved card to go back to.
 */

/** @returns {Row[]} */
export function rows() {
  /** @type {Map<unknown, Remark[]>} */
  const warnings = new Map();
  for (const note of state.warnings) {
    warnings.set(note.card, [...(warnings.get(note.card) ?? []), { ...note, kind: "warned" }]);
  }
  const ids = new Set([...state.cards.keys(), ...state.edits.keys()]);
  ids.delete(DETAILS);
  return [...ids].flatMap((id, place) => {
    const edit = state.edits.get(id);
    const clashes = clashesOf(id).map(({ column }) => ({ code: "clash", column }));
    /** @type {Remark[]} */
    const mistakes = [...(edit?.errors ?? []), ...clashes].map((n) => ({ ...n, kind: "mistake" }));
    if (edit?.removed && !mistakes.length) return [];
    const remarks = mistakes.length ? mistakes : (warnings.get(id) ?? []);
    const canDrop = Boolean(edit?.errors && saved(id));
    return { key: firstId(id), id, number: place + 1, cells: shown(id), remarks, canDrop };
  });
}
