// What this page still holds of a deck that was deleted elsewhere.
import { DETAILS, isBlank, shown } from "./edits.js";
import { DECK_ID } from "./page.js";
import { rows } from "./rows.js";
import { state } from "./state.js";

/** @typedef {{name: string, cards: import("./state.js").Cells[]}} Remains */

const KEY = `gamenight-remains:${DECK_ID}`;

export const isGone = () => state.trouble === "not_found";

/** @returns {Remains} */
function onPage() {
  const written = rows().filter(({ id }) => !isBlank(id));
  const cards = written.map(({ cells }) => ({ ...cells, id: undefined }));
  return { name: shown(DETAILS).name ?? DECK_ID, cards };
}

/** The drafts alone would bring only the changed cards through a reload. */
export function keepRemains() {
  if (isGone() && state.deck) sessionStorage.setItem(KEY, JSON.stringify(onPage()));
}

/** @returns {Remains} */
export const remains = () => JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? onPage();
