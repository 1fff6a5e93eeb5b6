// What is done to the deck as a whole: cards added from a file, a download, a copy, a game.
import { request } from "../../client/request.js";
import { DECK_ID, DECK_URL, PAGE } from "./page.js";
import { refresh, sync } from "./saving.js";
import { memory, ownDecks, remember, shelve } from "./shelf.js";
import { changed, state } from "./state.js";
import { errorKey } from "./words.js";

/** @typedef {{id: string, name: string, game: string, token?: string}} Source */

/** @type {(key: string, values?: object, notes?: import("./state.js").Note[]) => void} */
function report(key, values = {}, notes = []) {
  state.report = { key, values, notes };
  changed();
}

/** Whether the edits so far have reached the server. */
async function isSaved() {
  await sync();
  if (state.trouble) report(errorKey(state.trouble));
  return !state.trouble;
}

/** @type {(file: Blob, name: string) => Promise<void>} */
export async function addFile(file, name) {
  if (file.size > PAGE.mostBytes) return report(errorKey("too_large"));
  report(".adding", { name });
  if (!(await isSaved())) return;
  // It only adds, so it can undo nobody's work and needs no If-Match.
  const options = { token: state.token, body: file };
  const { error, body } = await request("POST", `${DECK_URL}/cards`, options);
  if (error === "invalid_deck") {
    return report("console.decks.refused", { name, count: body.errors.length }, body.errors);
  }
  await refresh();
  if (error) return report(errorKey(error));
  const ofFile = body.warnings.filter((/** @type {any} */ { row, card }) => row && !card);
  report(".added", { name, count: body.added.filter(Boolean).length }, ofFile);
}

/** @type {(deck: {id: string, token?: string}) => Promise<Blob | void>} */
async function fileOf({ id, token }) {
  const url = `${PAGE.api}/decks/${id}?format=csv`;
  const { error, body } = await request("GET", url, { token, asFile: true });
  return error ? report(errorKey(error)) : body;
}

/** The same game's other decks. @returns {Promise<Source[]>} */
export async function otherDecks() {
  const { body } = await request("GET", `${PAGE.api}/decks`, { once: true });
  const all = [...ownDecks(), ...(body.items ?? [])];
  return all.filter((deck) => deck?.game === state.deck?.game && deck.id !== DECK_ID);
}

/** @param {Source} deck */
export async function addDeck(deck) {
  report(".adding", { name: deck.name });
  const file = await fileOf(deck);
  if (file) await addFile(file, deck.name);
}

export async function download() {
  const file = (await isSaved()) && (await fileOf({ id: DECK_ID, token: state.token }));
  if (!file) return;
  const link = { href: URL.createObjectURL(file), download: `${state.deck?.name}.csv` };
  Object.assign(document.createElement("a"), link).click();
}

/**
 * Opens the copy, or resolves to the code of the refusal.
 * @type {(name: string, key?: string) => Promise<string | undefined>}
 */
export async function copy(name, key = memory().create_key) {
  await sync();
  const options = { token: state.token ?? key, body: { name, private: true } };
  const { error, body } = await request("POST", `${DECK_URL}/copy`, options);
  if (error) return error;
  if (key) remember({ create_key: key });
  shelve(body.deck, body.token);
  location.assign(`${PAGE.base}/decks/${body.deck.id}`);
}

export async function play() {
  if (await isSaved()) location.assign(`${PAGE.base}/?play=${DECK_ID}`);
}
