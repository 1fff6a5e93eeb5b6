// The console's memory, which holds this browser's decks and their tokens: see its memory.py.
const MEMORY = "gamenight-console";

/** @typedef {{id: string, token: string, game: string, name: string, language: string}} OwnDeck */

/** @returns {{language?: string, create_key?: string, decks?: OwnDeck[]}} */
export function memory() {
  const stored = localStorage.getItem(MEMORY) ?? "{}";
  try {
    return JSON.parse(stored) ?? {};
  } catch {
    // It may hold tokens, and is about to be written over.
    localStorage.setItem(`${MEMORY}-unread`, stored);
    return {};
  }
}

/** @param {object} fields */
export function remember(fields) {
  localStorage.setItem(MEMORY, JSON.stringify({ ...memory(), ...fields }));
}

/** @returns {OwnDeck[]} */
export function ownDecks() {
  const { decks } = memory();
  return Array.isArray(decks) ? decks : [];
}

/**
 * @param {import("./state.js").Deck} deck
 * @param {string} token
 * @param {object} [more] Other fields of the console's.
 */
export function shelve({ id, game, name, language, counts }, token, more) {
  const count = Object.values(counts).reduce((sum, each) => sum + each, 0);
  const own = { id, token, game, name, language, card_count: count, ...more };
  const decks = ownDecks();
  const place = decks.findIndex((deck) => deck?.id === id);
  if (place < 0) decks.unshift(own);
  else decks[place] = { ...decks[place], ...own };
  remember({ decks });
}
