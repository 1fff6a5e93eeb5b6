// The messages of messages/, filled in as words.py does.
import { h } from "./dom.js";
import { LANGUAGES } from "./page.js";

const catalogues = new Map();
let messages = {};

/** Switches to `language`, and resolves to whether its messages could be fetched. */
export async function speak(language) {
  if (!catalogues.has(language)) {
    catalogues.set(
      language,
      // A proxy's error page may be JSON too.
      fetch(LANGUAGES[language].url).then((reply) => (reply.ok ? reply.json() : Promise.reject())),
    );
  }
  try {
    const tables = await catalogues.get(language);
    messages = {};
    for (const table in tables)
      for (const name in tables[table]) messages[`${table}.${name}`] = tables[table][name];
    document.documentElement.lang = language;
    return true;
  } catch {
    catalogues.delete(language);
    return false;
  }
}

export const knows = (key) => key in messages;

const grammar = () => LANGUAGES[document.documentElement.lang].grammar;

function pieces(key, values, wrap) {
  const category = () => new Intl.PluralRules(grammar()).select(values.count);
  const template = messages[key] ?? messages[`${key}.${category()}`] ?? messages[`${key}.other`];
  if (template === undefined) throw new Error(`No message named ${key}`);
  return template
    .split(/\{(\w+)\}/)
    .map((piece, index) => (index % 2 ? wrap(values[piece]) : piece));
}

/** A message as a string, for attributes. */
export const plain = (key, values = {}) => pieces(key, values, String).join("");

/** A message as children. Each text put in it is isolated, so its direction stays its own. */
export const say = (key, values = {}) =>
  pieces(key, values, (value) => (typeof value === "string" ? h("bdi", value) : value));

/** "Ana, Bo and Cy", as children. */
export const listed = (names, show = (name) => h("bdi", name)) =>
  new Intl.ListFormat(grammar())
    .formatToParts(names)
    .map(({ type, value }) => (type === "element" ? show(value) : value));

/** An error code in a player's words. Codes are an open set. */
export const sayError = ({ code, ...values }) =>
  say([`phone.error.${code}`, `error.${code}`].find(knows) ?? "error.unknown", values);
