// What the server wrote on the page, and the deck that its address names.

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{base: string, api: string, publicUrl: string, logo: string, titleLength: number,
 *   fileTypes: string, mostBytes: number, languageTag: string, required: Record<string, string[]>,
 *   languages: Record<string, {name: string, grammar: string, url: string}>}}
 */
export const PAGE = JSON.parse(part("editor").dataset.settings ?? "");

export const narrow = matchMedia("(max-width: 40rem)");

export const DECK_ID = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
export const DECK_URL = `${PAGE.api}/decks/${DECK_ID}`;
