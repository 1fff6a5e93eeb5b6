// The page around the grid.
import { h, patch } from "../../phone/static/dom.js";
import { bar } from "../../shell/static/bar.js";
import { part } from "../../shell/static/page.js";
import { badge, button, chip } from "../../shell/static/widgets.js";
import { errorKey, gameName, languageName, plain, say } from "../../shell/static/words.js";
import { combine, drawLeftOut, editDetails, makeCopy, showLink, withSavedDeck } from "./dialogs.js";
import { DETAILS, shown } from "./edits.js";
import { footer } from "./footer.js";
import { drawGrid } from "./grid.js";
import { notices, rescue } from "./notices.js";
import { narrow, PAGE } from "./page.js";
import { isGone } from "./remains.js";
import { rows } from "./rows.js";
import { find, search } from "./search.js";
import { state } from "./state.js";
import { addFile, download, downloadRemains, play } from "./tools.js";

/** @typedef {import("./rows.js").Row} Row */

export function draw() {
  const [all, focused] = [rows(), document.activeElement];
  patch(part("bar"), bar(draw));
  patch(part("above"), state.deck ? [head(), tools(), notices(), finder(all)] : unopened());
  patch(part("below"), state.deck && state.token ? footer(all) : []);
  drawGrid(all);
  drawLeftOut();
  if (state.deck) document.title = `${shown(DETAILS).name} · Gamenight`;
  if (focused?.matches(".button") && !focused.isConnected) part("title").focus({ preventScroll: true });
}

/** @type {(title: unknown, under?: unknown) => unknown} */
const titles = (title, under) =>
  h(
    "div.titles",
    h("a.button.back", { href: `${PAGE.base}/?decks=all` }, say("console.decks.title")),
    h("h1", { id: "title", tabindex: -1 }, title),
    under,
  );

const unopened = () => [
  titles(say(state.trouble ? ".unopened" : ".loading")),
  h("p", { role: "alert" }, state.trouble && say(errorKey(state.trouble))),
  rescue(),
];

function head() {
  const deck = shown(DETAILS);
  const facts = [
    gameName(deck.game),
    languageName(deck.language),
    say("console.decks.cards", { count: state.cards.size }),
    say(state.token ? (deck.private ? ".column.private" : ".open") : ".built_in"),
  ];
  const main = state.token
    ? button(say("console.decks.play"), () => withSavedDeck(".unsaved.play", play), "primary")
    : button(say(".copy.title"), () => makeCopy(), "primary");
  return h("div.head", titles(h("bdi", deck.name), h("div.row", facts.map(badge))), main);
}

function tools() {
  const saving = button(say(".download"), () =>
    isGone() ? downloadRemains() : withSavedDeck(".unsaved.download", download),
  );
  if (!state.token) return h("div.row.tools", saving, h("p.note", say(".read_only")));
  const all = h(
    "div.row.tools",
    button(say(".add_file"), chooseFile),
    button(say(".combine.title"), combine),
    saving,
    button(say(".copy.title"), () => makeCopy()),
    button(say(".details.title"), editDetails),
    button(say(".link.title"), showLink),
  );
  // They would push the cards off a phone's screen.
  return narrow.matches ? h("details", h("summary", say(".tools")), all) : all;
}

function chooseFile() {
  const chooser = document.createElement("input");
  Object.assign(chooser, { type: "file", accept: PAGE.fileTypes }).click();
  chooser.onchange = () => [...(chooser.files ?? [])].forEach((file) => addFile(file, file.name));
}

/** @param {Row[]} all */
function finder(all) {
  const { text, onlyRemarked, hidden } = search;
  const count = all.filter(({ remarks }) => remarks.length).length;
  const oninput = (/** @type {any} */ { target }) => find(target.value, onlyRemarked);
  const label = plain(".search");
  const found = { count: all.filter(({ key }) => !hidden.has(key)).length };
  return h(
    "div.row.finder",
    h("div.field", h("input", { type: "search", "aria-label": label, placeholder: label, oninput })),
    (count > 0 || onlyRemarked) &&
      chip(say(".to_look_at", { count }), () => find(text, !onlyRemarked), onlyRemarked),
    h("p.note", { role: "status" }, (text || onlyRemarked) && say(".found", found)),
  );
}
