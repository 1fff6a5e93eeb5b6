// What is said above the grid, because it needs an answer or belongs to no row.
import { h } from "../../phone/static/dom.js";
import { button, dismisser } from "../../shell/static/widgets.js";
import { plain, say } from "../../shell/static/words.js";
import { clashesOf, DETAILS, drop, resolve, saved, shown, textOf } from "./edits.js";
import { isGone, remains } from "./remains.js";
import { changed, state } from "./state.js";
import { downloadRemains, takeOut } from "./tools.js";
import { columnName, labelOf, sayNote } from "./words.js";

/** @typedef {import("./state.js").Note} Note */

const MOST_NOTES = 100;

export function notices() {
  const refused = state.edits.get(DETAILS)?.errors ?? [];
  const ofDeck = state.warnings.filter(({ card }) => !state.cards.has(card ?? ""));
  const clashes = [...state.edits.keys()].flatMap(clashesOf);
  const dropper = button(say(".drop"), () => drop(DETAILS));
  return [
    h(
      "div.region",
      { key: "alerts", role: "alert" },
      rescue(),
      clashes.length > 0 && h("section.card.clashes", h("h2", say(".clash.title")), clashes.map(clash)),
      refused.length > 0 && h("div.warning", h("b", say(".mistake")), list(refused), dropper),
    ),
    h("div.region", { key: "reports", role: "status" }, state.report && report(state.report)),
    ofDeck.length > 0 && h("div.warning", h("b", say(".warned")), list(ofDeck)),
  ];
}

export function rescue() {
  const count = isGone() ? remains().cards.length : 0;
  const saving = button(say(".gone.download"), downloadRemains, "primary");
  return count > 0 && h("div.warning.rescue", h("p", say(".gone.text", { count })), saving);
}

/** @param {import("./edits.js").Clash} one */
function clash(one) {
  const { id, kind, column = "" } = one;
  const [mine, theirs] = [shown(id), saved(id) ?? {}];
  /** @type {(value: string | boolean) => string} */
  const inWords = (value) =>
    typeof value === "boolean" ? plain(value ? ".yes" : ".no") : labelOf(column, value);
  const values = column
    ? { column: columnName(column), mine: inWords(mine[column]), theirs: inWords(theirs[column]) }
    : { text: textOf(mine) };
  return h(
    "div.clash",
    { key: `${id} ${column}` },
    column && id !== DETAILS && h("p.note", h("bdi", textOf(theirs))),
    h("p", say(`.clash.${kind}`, values)),
    h(
      "div.row",
      button(say(".clash.mine"), () => resolve(one, true), "primary"),
      button(say(".clash.theirs"), () => resolve(one, false)),
    ),
  );
}

/** @param {import("./state.js").Report} told */
function report({ key, values = {}, notes = [], added = [] }) {
  function dismiss() {
    state.report = undefined;
    changed();
  }
  const head = h("div.row", h("p", say(key, values)), dismisser(dismiss));
  const undo = added.length > 0 && button(say(".take_out.yes"), () => takeOut(added, values.name));
  return h("div.card.report", head, undo, notes.length > 0 && list(notes, true));
}

/** @type {(notes: Note[], byRow?: boolean) => unknown} */
function list(notes, byRow) {
  const unseen = notes.length - MOST_NOTES;
  const items = notes.slice(0, MOST_NOTES).map((note) => {
    const place = [note.row && plain(".row", note), note.column && columnName(note.column)];
    return h("li", byRow && h("b", place.filter(Boolean).join(", "), " "), sayNote(note));
  });
  const more = unseen > 0 && h("li", say("console.decks.more", { count: unseen }));
  return h("ul.notes", { tabindex: 0 }, items, more);
}
