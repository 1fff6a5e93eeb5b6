// The messages of messages/, filled in as words.py does.
import { backOff, request } from "../../client/request.js";
import { h } from "../../phone/static/dom.js";
import { PAGE } from "./page.js";
import { state } from "./state.js";

/** @typedef {import("./state.js").Cells} Cells */

const OURS = "console.editor.";
const API_LANGUAGE = "en";

/** @type {{messages: Record<string, string>, choices: Record<string, Record<string, Cells>>}} */
let said = { messages: {}, choices: {} };

/** Speaks the first of these tags that we can. @param {(string | null | undefined)[]} wanted */
export async function speak(wanted) {
  const spoken = wanted.map((tag) => tag?.split("-")[0].toLowerCase() ?? "");
  const language = spoken.find((each) => Object.keys(PAGE.languages).includes(each)) ?? "en";
  for (let failures = 0; ; failures++) {
    const { error, body } = await request("GET", PAGE.languages[language].url);
    if (!error) {
      said = body;
      document.documentElement.lang = language;
      return;
    }
    await backOff(failures);
  }
}

/** A key that starts with a dot is the editor's own. @param {string} key */
const whole = (key) => key.replace(/^\./, OURS);

/** @type {(key: string) => string | undefined} */
const message = (key) => said.messages[whole(key)];

/** @type {(key: string, values: Cells, wrap: (value: any) => any) => any[]} */
function pieces(key, values, wrap) {
  const rules = () => new Intl.PluralRules(PAGE.languages[document.documentElement.lang].grammar);
  const template =
    message(key) ?? message(`${key}.${rules().select(values.count)}`) ?? message(`${key}.other`);
  if (template === undefined) throw new Error(`No message named ${key}`);
  return template.split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? wrap(values[piece]) : piece));
}

/** @type {(key: string, values?: Cells) => string} */
export const plain = (key, values = {}) => pieces(key, values, String).join("");

/**
 * A message as children. Each text in it is isolated, so its direction stays its own.
 * @type {(key: string, values?: Cells) => any[]}
 */
export const say = (key, values = {}) =>
  pieces(key, values, (value) => (typeof value === "string" ? h("bdi", value) : value));

/** Codes are an open set. @param {string} code */
export const errorKey = (code) =>
  [`.error.${code}`, `console.error.${code}`, `error.${code}`].find(message) ?? "error.unknown";

/** @type {(column: string) => string} */
export const columnName = (column) => message(`.column.${column}`) ?? column;

/** @type {(game: string) => string} */
export const gameName = (game) => message(`game.${game}.name`) ?? game;

/** The label of each value, for a column that has only a few. @param {string} column */
export const choicesOf = (column) => said.choices[state.deck?.game ?? ""]?.[column];

/** @type {(column: string, value: string) => string} */
export const labelOf = (column, value) => choicesOf(column)?.[value] ?? value;

/** @param {string} tag */
export function languageName(tag) {
  try {
    return new Intl.DisplayNames([document.documentElement.lang], { type: "language" }).of(tag);
  } catch {
    return tag;
  }
}

/**
 * One that the screen's language lacks is shown as the API gave it.
 * @param {import("./state.js").Note} note
 */
export function sayNote({ code, message: given, values = {} }) {
  if (!given) return say(errorKey(code));
  if (!message(`deck_note.${code}`)) {
    const headed = code === "empty_cell" && given.replace(values.column, columnName(values.column));
    return [h("bdi", { lang: API_LANGUAGE }, headed || given)];
  }
  const column = message(`deck_column.${values.column}`) ?? values.column;
  const sheet = values.sheet && message("deck_sheet.name") && say("deck_sheet.name", values);
  return [sheet, say(`deck_note.${code}`, { ...values, column })];
}

/**
 * Why cards were not removed. The API's words count the deck as if they had been.
 * @param {import("./state.js").Note} note
 */
export function sayWhyKept(note) {
  const [key, values] = [`.needs.${note.code}`, note.values ?? {}];
  if (!message(key)) return sayNote(note);
  return say(key, { ...values, column: labelOf("part", values.column) });
}
