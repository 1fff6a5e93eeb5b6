// A lobby's options and deck: in brief, and on a sheet where each change is sent as it is made.
import { decksFor } from "../decks.js";
import { h } from "../dom.js";
import { OPTIONS } from "../page.js";
import { sending } from "../state.js";
import { dropDown, group, opener, secondary, tickBox } from "../widgets.js";
import { knows, plain, say } from "../words.js";
import { editLobby } from "../writes.js";
import { maySetUp, otherGameButton } from "./controls.js";

/**
 * @typedef {import("../games/contract.js").ShownTable} ShownTable
 * @typedef {{id: string, name: string}} Deck
 *
 * @typedef {object} Option As `option_shapes.py` describes it.
 * @property {string} name
 * @property {"toggle" | "choice" | "ticks" | "number" | "timer"} kind
 * @property {string[]} values
 * @property {number} least
 * @property {number} most
 * @property {boolean} optional
 * @property {[string, boolean] | null} only_when
 */

// A timer's bounds hold too many values for a list.
const SECONDS = [0, 3, 6, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 600];

/** @type {(table: ShownTable) => Option[]} */
const optionsOf = ({ game, options }) =>
  (OPTIONS[game] ?? []).filter(
    // Release 1.0, in a rolling upgrade, knows only some of them.
    (/** @type {Option} */ { name, only_when: when }) =>
      name in options && (!when || !!options[when[0]] === when[1]),
  );

/** @type {(option: Option, rest: string) => string} */
const key = ({ name }, rest) => `console.option.${name}.${rest}`;

/** @type {(option: Option, value: any) => unknown} */
function summary(option, value) {
  const { kind } = option;
  if (kind === "timer") return null;
  if (kind === "choice")
    return knows(key(option, `summary.${value}`)) && say(key(option, `summary.${value}`));
  if (value === null) return say(key(option, "none"));
  const count = kind === "ticks" ? value.length : value;
  return (count || kind === "number") && say(key(option, "summary"), { count });
}

/** @param {ShownTable} table */
export function setup(table) {
  const deck = decksFor(table).find((/** @type {Deck} */ { id }) => id === table.deck);
  const facts = [
    ...optionsOf(table).map((option) => summary(option, table.options[option.name])),
    deck && say("phone.setup.deck_named", { name: deck.name }),
  ];
  return h(
    "section.panel",
    h("h2", say("phone.setup.title")),
    h(
      "ul.tags",
      facts.filter(Boolean).map((fact) => h("li.tag.rule", fact)),
    ),
    maySetUp(table) &&
      h("div.row", opener("rules", say("phone.setup.change")), otherGameButton(table)),
  );
}

/** @type {(option: Option, now: number | null) => [number | null, string][]} */
function numbers(option, now) {
  const { kind, least, most, optional } = option;
  const all = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  /** @type {[number | null, string][]} */
  const listed = all
    .filter((count) => kind === "number" || count === now || SECONDS.includes(count))
    .map((count) => [count, plain(`phone.setup.${kind}`, { count })]);
  return optional ? [...listed, [null, plain(key(option, "empty"))]] : listed;
}

/** @type {(table: ShownTable, option: Option) => unknown} */
function optionField(table, option) {
  const { name, kind, values } = option;
  const value = (sending(`option ${name}`)?.body ?? table).options[name];
  /** @param {unknown} chosen */
  const set = (chosen) => editLobby(`option ${name}`, { options: { [name]: chosen } });
  // The console's label may speak of its own kind of field.
  const own = `phone.setup.label.${name}`;
  const label = say(knows(own) ? own : key(option, "label"));
  /** @param {string} choice */
  const named = (choice) => plain(key(option, `choice.${choice}`));
  /** @param {string} choice */
  const tick = (choice) =>
    tickBox(choice, named(choice), {
      value: value.includes(choice),
      set: (/** @type {boolean} */ on) =>
        set(values.filter((other) => (other === choice ? on : value.includes(other)))),
    });
  if (kind === "toggle") return tickBox(name, label, { value, set });
  if (kind === "ticks") return group("ticks", label, values.map(tick));
  const choices =
    kind === "choice" ? values.map((choice) => [choice, named(choice)]) : numbers(option, value);
  return dropDown(name, label, { value, set }, choices);
}

/** @param {ShownTable} table */
function deckField(table) {
  const decks = decksFor(table).map((/** @type {Deck} */ { id, name }) => [id, name]);
  const chosen = {
    value: (sending("deck")?.body ?? table).deck,
    set: (/** @type {string} */ deck) => editLobby("deck", { deck }),
  };
  return decks.length > 0 && dropDown("deck", say("phone.setup.deck"), chosen, decks);
}

/** @param {ShownTable} table */
export function rulesSheet(table) {
  if (!maySetUp(table)) return null;
  /** @param {boolean} timers */
  const fields = (timers) =>
    optionsOf(table)
      .filter(({ kind }) => (kind === "timer") === timers)
      .map((option) => optionField(table, option));
  const timers = fields(true);
  const reset = () => editLobby("reset-rules", { reset_options: true });
  return {
    name: `rules ${table.game}`,
    title: say("phone.setup.title"),
    body: [
      fields(false),
      deckField(table),
      timers.length > 0 && [h("h2", say("phone.setup.timers")), timers],
      secondary("reset-rules", say("phone.setup.reset"), reset),
    ],
  };
}
