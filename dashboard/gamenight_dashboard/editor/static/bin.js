// The cards that this tab has removed, to be put back, the latest first.
import { putBack, remove, saved, shown, textOf } from "./edits.js";
import { DECK_ID } from "./page.js";
import { state } from "./state.js";

const KEY = `gamenight-bin:${DECK_ID}`;

/** @type {{id: string, cells: import("./state.js").Cells}[]} */
export const bin = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

const keep = () => sessionStorage.setItem(KEY, JSON.stringify(bin));

/** @param {string} id */
export function discard(id) {
  if (textOf(shown(id))) bin.unshift({ id, cells: shown(id) });
  keep();
  state.refusal = undefined;
  remove(id);
}

/** A new card may have been saved as it was removed. @type {(id: string) => string} */
const presentId = (id) => [...state.firstIds].find(([, first]) => first === id)?.[0] ?? id;

/** Whether the server has yet to remove the card. @param {string} id */
export const isLeaving = (id) => Boolean(saved(presentId(id)));

/** Forgets the cards that stayed in the deck after all. */
export function tidyBin() {
  const gone = bin.filter(({ id }) => !isLeaving(id) || state.edits.get(presentId(id))?.removed);
  if (gone.length === bin.length) return;
  bin.splice(0, bin.length, ...gone);
  keep();
}

/** @param {number} place */
export function retrieve(place) {
  const [{ id, cells }] = bin.splice(place, 1);
  keep();
  putBack(id, cells);
}
