// The cards that this tab has removed, to be put back, the latest first.
import { putBack, remove, shown, textOf } from "./edits.js";
import { DECK_ID } from "./page.js";

const KEY = `gamenight-bin:${DECK_ID}`;

/** @type {{id: string, cells: import("./state.js").Cells}[]} */
export const bin = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

const keep = () => sessionStorage.setItem(KEY, JSON.stringify(bin));

/** @param {string} id */
export function discard(id) {
  if (textOf(shown(id))) bin.unshift({ id, cells: shown(id) });
  keep();
  remove(id);
}

/** @param {number} place */
export function retrieve(place) {
  const [{ id, cells }] = bin.splice(place, 1);
  keep();
  putBack(id, cells);
}
