// The card with the search, the three lists and their pages.
import { h } from "../../phone/static/dom.js";
import { SETTINGS } from "../../shell/static/page.js";
import { button, chip } from "../../shell/static/widgets.js";
import { message, plain, say } from "../../shell/static/words.js";
import { chooseName } from "./erasure.js";
import { date, number, size, time } from "./figures.js";
import { FILTERS, goneFrom, read, search, show, turnPage } from "./lists.js";
import { end, remove } from "./questions.js";
import { state } from "./state.js";
import { fullTitleOf, KINDS, summary } from "./things.js";

/**
 * @typedef {import("./state.js").List} List
 * @typedef {import("./state.js").Thing} Thing
 */

// The most that the API takes.
const SEARCH_LENGTH = 200;

export function listing() {
  const list = state.lists[state.shown];
  return h(
    "section.card.listing",
    { "aria-labelledby": "listed" },
    h("h2.visually-hidden", { id: "listed", tabindex: -1 }, say(`.${state.shown}.title`)),
    h("div.row.finder", h("div.row.tabs", KINDS.map(tab)), searchForm()),
    state.shown === "games" &&
      h(
        "div.row.filters",
        { role: "group", "aria-label": plain(".filter.label") },
        Object.keys(FILTERS).map(filter),
      ),
    h(
      "div.row.caption",
      h("p", { role: "status", class: list.trouble ? "warning" : "note" }, caption(list)),
      button(
        say(list.trouble ? "console.retry" : ".refresh"),
        () => read(state.shown, list.trail),
        "link",
      ),
    ),
    h("ul.list.things", { "aria-busy": Boolean(list.asking) }, list.things.map(row)),
    pager(list),
  );
}

/** @param {import("./state.js").Kind} kind */
function tab(kind) {
  const list = state.lists[kind];
  const count = list.total === undefined ? "–" : number(list.total - goneFrom(list));
  const label = [say(`.${kind}.title`), " ", h("span.count", list.asking ? "…" : count)];
  return button(label, () => show(kind), "tab", { "aria-pressed": kind === state.shown });
}

/** @param {string} name */
const filter = (name) =>
  chip(
    message(`.filter.${name}`) ?? message(`status.${name}`),
    () => show("games", name),
    name === state.filter,
  );

function searchForm() {
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), search(state.typed));
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    state.typed = target.value;
    if (state.search && !state.typed) search("");
  }
  const input = h("input", {
    id: "search",
    type: "search",
    maxlength: SEARCH_LENGTH,
    autocomplete: "off",
    placeholder: plain(".search.label"),
    "aria-label": plain(".search.label"),
    value: state.typed,
    oninput,
  });
  return h(
    "form.row.entry",
    { role: "search", onsubmit },
    h("div.field", input),
    h("button.button", say(".search.go")),
  );
}

/** @param {List} list */
function caption({ things, readAt, asking, trouble }) {
  if (trouble) return say(trouble);
  if (asking || !readAt) return say(".loading");
  const sought = { text: state.search };
  if (!things.length) return state.search ? say(".search.none", sought) : say(".none");
  return [
    state.search && [say(".search.found", sought), " "],
    say(".as_of", { time: time(readAt) }),
  ];
}

/** @param {Thing} thing */
function row(thing) {
  const { view, bytes, changedAt, isGone } = thing;
  const changed = changedAt && h("small.note", say(".changed", { time: date(changedAt) }));
  return h(
    "li.thing",
    { key: view.id, tabindex: -1, class: isGone && "gone" },
    summary(thing),
    h("p.stored", h("b", size(bytes)), " ", changed),
    h("div.row.actions", actions(thing)),
    isGone && h("span.badge.urgent", say(".deleted")),
  );
}

/** @param {Thing} thing */
function actions(thing) {
  const { kind, view } = thing;
  /** @type {(key: string) => object} */
  const named = (key) => ({ key, "aria-label": `${plain(key)}: ${fullTitleOf(thing)}` });
  /** @type {(key: string, act: (thing: Thing) => unknown, look?: string) => unknown} */
  const action = (key, act, look) => button(say(key), () => act(thing), look, named(key));
  const tv = { href: `${SETTINGS.base}/tv/${view.id}`, target: "_blank" };
  return [
    kind === "games" && action(".end", end, view.controls.includes("end") ? "" : "spare"),
    kind !== "decks" && h("a.button", { ...tv, ...named(".tv") }, say(".tv")),
    kind !== "decks" && action(".erase.open", chooseName),
    action(".delete", remove, "deleting"),
  ];
}

/** @param {List} list */
function pager({ things, trail, next, total = 0, asking }) {
  if (trail.length < 2 && !next) return null;
  const { skipped } = trail[trail.length - 1];
  const span = {
    first: number(skipped + 1),
    last: number(skipped + things.length),
    total: number(total),
  };
  /** @type {(arrow: string, key: string, step: 1 | -1, isOpen: unknown) => unknown} */
  const turner = (arrow, key, step, isOpen) =>
    button(arrow, () => turnPage(step), "round", {
      "aria-label": plain(key),
      disabled: Boolean(asking || !isOpen),
    });
  return h(
    "div.row.pager",
    turner("←", ".previous", -1, trail.length > 1),
    h("p.note", !asking && things.length > 0 && say("console.pages.span", span)),
    turner("→", ".next", 1, next),
  );
}
