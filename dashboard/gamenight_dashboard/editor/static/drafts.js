// Keeps unsaved edits through a reload or a closed tab. Each tab writes under a key of its own.
import { randomKey } from "../../client/request.js";
import { isBlank } from "./edits.js";
import { DECK_ID } from "./page.js";
import { state } from "./state.js";

const PREFIX = `gamenight-draft:${DECK_ID}:`;
const OURS = PREFIX + randomKey();

export function keepDraft() {
  const written = [...state.edits].filter(([id]) => !isBlank(id));
  const edits = written.map(([id, edit]) => [id, { ...edit, errors: undefined }]);
  if (edits.length) localStorage.setItem(OURS, JSON.stringify(edits));
  else localStorage.removeItem(OURS);
}

/** A second draft of the same card waits for the next visit, when it will show as a clash. */
export function takeDrafts() {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    /** @type {[string, import("./state.js").Edit][]} */
    const edits = JSON.parse(localStorage.getItem(key) ?? "[]");
    if (edits.some(([id]) => state.edits.has(id))) continue;
    for (const [id, edit] of edits) state.edits.set(id, edit);
    localStorage.removeItem(key);
  }
  keepDraft();
}
