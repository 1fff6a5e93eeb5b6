// What the person has done that the server has yet to take, and how it stands with the deck.
import { randomKey } from "../../client/request.js";
import { changed, state } from "./state.js";
import { choicesOf } from "./words.js";

/**
 * @typedef {import("./state.js").Cells} Cells
 * @typedef {import("./state.js").Edit} Edit
 *
 * @typedef {object} Clash
 * @property {string} id
 * @property {"cell" | "gone" | "changed"} kind Both changed a cell; or one removed the card.
 * @property {string} [column]
 */

/** The deck's name, language and privacy are edited as one more card, of this id. */
export const DETAILS = "deck:";
const NEW = "new:";

const { edits } = state;

/** @type {(id: string) => boolean} */
export const isNew = (id) => id.startsWith(NEW);

/** @type {(id: string) => Cells | undefined} */
export const saved = (id) => (id === DETAILS ? state.deck : state.cards.get(id));

/** @type {(id: string) => Cells} */
export const shown = (id) => ({ ...(saved(id) ?? edits.get(id)?.base), ...edits.get(id)?.cells });

/** @type {(id: string) => string} */
export const firstId = (id) => state.firstIds.get(id) ?? id;

export const textColumns = () => state.columns.filter((column) => !choicesOf(column));

/** @type {(cells: Cells) => string} */
export const textOf = (cells) =>
  textColumns()
    .map((column) => cells[column])
    .filter(Boolean)
    .join(" / ");

/** A new card with nothing typed on it. The deck's columns tell, so it must have loaded. */
export const isBlank = (/** @type {string} */ id) =>
  Boolean(state.deck) && isNew(id) && !textOf(shown(id));

export const unsavedCount = () => [...edits.keys()].filter((id) => !isBlank(id)).length;

/** @type {(one: Cells, other: Cells) => boolean} */
const alike = (one, other) => state.columns.every((column) => one[column] === other[column]);

/** @type {(cells: Cells) => Cells} */
const asRow = (cells) => Object.fromEntries(state.columns.map((name) => [name, cells[name] ?? ""]));

/** @type {(id: string, column: string, value: unknown, seen: Cells) => void} */
export function type(id, column, value, seen) {
  if (value === seen[column]) return;
  const { base = seen, cells = {}, revived } = edits.get(id) ?? {};
  const from = column in cells ? base : { ...base, [column]: seen[column] };
  edits.set(id, { base: from, cells: { ...cells, [column]: value }, revived });
  changed("edits");
}

/** @type {(cells: Cells) => string} */
export function add(cells) {
  const id = NEW + randomKey();
  edits.set(id, { base: {}, cells: asRow(cells) });
  changed("edits");
  return id;
}

/** @param {string} id */
export function remove(id) {
  edits.set(id, { base: saved(id) ?? {}, cells: {}, removed: true, earlier: edits.get(id) });
  changed("edits");
}

/** The card is again as it was before `remove`. @param {string} id */
export function dropRemoval(id) {
  const { removed, earlier } = edits.get(id) ?? {};
  if (!removed) return;
  if (earlier && !earlier.removed) edits.set(id, earlier);
  else edits.delete(id);
}

/** Goes back to what is saved. @param {string} id */
export function drop(id) {
  edits.delete(id);
  changed("edits");
}

/** Its removal may be saved, on its way, or neither. @type {(id: string, cells: Cells) => void} */
export function putBack(id, cells) {
  if (!saved(id)) return void add(cells);
  edits.set(id, { base: edits.get(id)?.base ?? cells, cells: asRow(cells), revived: true });
  changed("edits");
}

/** @type {(id: string) => Clash[]} */
export function clashesOf(id) {
  const [edit, theirs] = [edits.get(id), saved(id)];
  if (!edit || isNew(id)) return [];
  if (!theirs) return edit.removed || edit.revived ? [] : [{ id, kind: "gone" }];
  if (edit.removed) return alike(edit.base, theirs) ? [] : [{ id, kind: "changed" }];
  return Object.keys(edit.cells)
    .filter((column) => ![edit.base[column], edit.cells[column]].includes(theirs[column]))
    .map((column) => ({ id, kind: "cell", column }));
}

/** @type {(clash: Clash, keepsMine: boolean) => void} */
export function resolve({ id, kind, column = "" }, keepsMine) {
  const [edit, theirs] = [edits.get(id), saved(id) ?? {}];
  if (!edit) return;
  delete edit.errors;
  if (kind === "cell") {
    edit.base = { ...edit.base, [column]: theirs[column] };
    if (!keepsMine) delete edit.cells[column];
    if (!Object.keys(edit.cells).length) edits.delete(id);
  } else if (keepsMine && kind === "changed") edit.base = theirs;
  else {
    if (keepsMine) add(shown(id));
    edits.delete(id);
  }
  changed("edits");
}

/** What can be sent now, without the cells that clash. @returns {[string, Edit][]} */
export function sendable() {
  return [...edits].flatMap(([id, edit]) => {
    const clashes = clashesOf(id);
    const cells = { ...edit.cells };
    for (const { column = "" } of clashes) delete cells[column];
    const isReady = isNew(id)
      ? textOf(cells) && state.editing !== id
      : saved(id) && (edit.removed ? !clashes.length : Object.keys(cells).length);
    const isHeld = edit.errors && edit.refusedAt === state.etag;
    return isReady && !isHeld ? [[id, { ...edit, cells }]] : [];
  });
}

/**
 * The server took `sent`, and knows the card as `savedId`. More may have been typed since.
 * @type {(id: string, sent: Edit, savedId: string) => void}
 */
export function acknowledge(id, sent, savedId) {
  const edit = edits.get(id);
  edits.delete(id);
  if (sent.removed) state.cards.delete(id);
  else if (id !== DETAILS) state.cards.set(savedId, { ...saved(id), ...sent.cells });
  if (savedId !== id) state.firstIds.set(savedId, id);
  if (!edit) return;
  const since = Object.entries(edit.cells).filter(([name, text]) => text !== sent.cells[name]);
  const [base, cells] = [{ ...edit.base, ...sent.cells }, Object.fromEntries(since)];
  const { removed, revived } = edit;
  if (since.length || (removed && !sent.removed)) edits.set(savedId, { base, cells, removed, revived });
}

/** After a fresh look at the deck: drops what it already has. */
export function rebase() {
  for (const [id, edit] of [...edits]) {
    const theirs = saved(id);
    if (isNew(id)) {
      const landed = edit.sent && [...state.cards.values()].some((card) => alike(card, edit.cells));
      if (edit.removed || landed) edits.delete(id);
    } else if (theirs) {
      const differing = Object.entries(edit.cells).filter(([name, text]) => text !== theirs[name]);
      edit.cells = Object.fromEntries(differing);
      if (!differing.length && !edit.removed) edits.delete(id);
    } else if (edit.removed || edit.revived) {
      if (edit.revived) add(shown(id));
      edits.delete(id);
    }
  }
}
