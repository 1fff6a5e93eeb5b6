// Reading the lists. That is costly, so it happens only when the operator asks.
import { part } from "../../shell/static/page.js";
import { ask, whyFailed } from "./key.js";
import { changed, FIRST_PAGE, state } from "./state.js";
import { KINDS, PATHS } from "./things.js";

/**
 * @typedef {import("./state.js").Kind} Kind
 * @typedef {import("./state.js").List} List
 */

const PAGE_SIZE = 20;

/** What each filter of the games asks for. @type {Record<string, Record<string, string>>} */
export const FILTERS = {
  all: {},
  in_play: { in_play: "true" },
  lobby: { status: "lobby" },
  playing: { status: "playing" },
  paused: { status: "paused" },
  finished: { status: "finished" },
};

/** @type {(kind: Kind, after: string) => string} */
function address(kind, after) {
  /** @type {Record<Kind, Record<string, string>>} */
  const own = { games: FILTERS[state.filter], nights: {}, decks: { uploaded: "true" } };
  const query = new URLSearchParams({ ...own[kind], order: "bytes", limit: `${PAGE_SIZE}` });
  if (state.search) query.set("q", state.search);
  if (after) query.set("after", after);
  return `${PATHS[kind]}?${query}`;
}

/** @type {(kind: Kind, trail?: List["trail"]) => Promise<void>} */
export async function read(kind, trail = FIRST_PAGE) {
  const [list, asking] = [state.lists[kind], {}];
  Object.assign(list, { asking, trail, trouble: undefined });
  changed({ notice: null });
  const reply = await ask("GET", address(kind, trail[trail.length - 1].after), { slow: true });
  if (list.asking !== asking) return;
  if (reply.error) {
    state.lists[kind] = { things: [], trail, trouble: whyFailed(reply) };
  } else {
    const { items, stored, total, next } = reply.body;
    const things = items.map((/** @type {any} */ view) => {
      const { bytes, changed_at: changedAt } = stored?.[view.id] ?? view;
      return { kind, view, bytes, changedAt };
    });
    state.lists[kind] = { things, trail, total, next, readAt: new Date() };
  }
  list.asking = undefined;
  changed();
}

export const readAll = () => KINDS.forEach((kind) => read(kind));

export function readFailed() {
  for (const kind of KINDS) if (state.lists[kind].trouble) read(kind, state.lists[kind].trail);
}

/** @type {(kind: Kind, filter?: string) => void} */
export function show(kind, filter = state.filter) {
  changed({ shown: kind, filter });
  read(kind);
}

/** A name may be anywhere, so a search starts from every list, unfiltered. @param {string} text */
export function search(text) {
  changed({ search: text.trim(), filter: "all" });
  readAll();
}

export function showInPlay() {
  const wasSearched = state.search;
  changed({ shown: "games", filter: "in_play", typed: "", search: "" });
  if (wasSearched) readAll();
  else read("games");
  part("listed").focus();
}

/** @type {(list: List) => number} */
export const goneFrom = ({ things }) => things.filter(({ isGone }) => isGone).length;

/** @param {1 | -1} step */
export function turnPage(step) {
  const list = state.lists[state.shown];
  const { trail, things, next } = list;
  const skipped = trail[trail.length - 1].skipped + things.length - goneFrom(list);
  read(state.shown, step < 0 ? trail.slice(0, -1) : [...trail, { after: next ?? "", skipped }]);
  part("listed").focus();
}

/** Brings each game on show up to date where it stands: an erasure reaches its neighbours. */
export async function freshenGames() {
  const games = state.lists.games.things.filter(({ isGone }) => !isGone);
  await Promise.all(games.map(freshen));
}

/** @param {import("./state.js").Thing} game */
export async function freshen(game) {
  const { error, body } = await ask("GET", `/sessions/${game.view.id}`);
  if (!error) game.view = body;
  if (error === "not_found") game.isGone = true;
}
