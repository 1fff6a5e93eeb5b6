// The decks that a table may pick: the built-in ones, and any upload that it has had.
import { request } from "../../client/request.js";
import { API } from "./page.js";
import { state, update } from "./state.js";

/**
 * @typedef {{id: string, game: string, name: string}} Deck
 * @type {Set<string>}
 */
const asked = new Set();

/** @param {string} path */
async function learn(path) {
  const { code } = state;
  if (asked.has(code + path)) return;
  asked.add(code + path);
  const { body, error, passing } = await request("GET", API + path, { patient: true });
  if (passing || code !== state.code) asked.delete(code + path);
  if (error || code !== state.code) return;
  /** @type {Deck[]} */
  const found = body.items ?? [body];
  const decks = [...state.decks, ...found].map(({ id, game, name }) => [id, { id, game, name }]);
  update({ decks: Object.values(Object.fromEntries(decks)) });
}

/**
 * Those known so far. The screen is drawn again as more come.
 * @param {import("./games/contract.js").ShownTable} table
 * @returns {Deck[]}
 */
export function decksFor({ game, deck }) {
  if (!deck) return [];
  learn("/decks");
  learn(`/decks/${deck}`);
  return state.decks.filter((/** @type {Deck} */ one) => one.game === game);
}
