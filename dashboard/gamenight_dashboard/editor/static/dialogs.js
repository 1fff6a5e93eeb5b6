// The editor's dialogs.
import { h, patch } from "../../phone/static/dom.js";
import { close, dialog, open } from "../../shell/static/dialog.js";
import { button } from "../../shell/static/widgets.js";
import { errorKey, languageName, plain, say } from "../../shell/static/words.js";
import { bin, retrieve } from "./bin.js";
import { DETAILS, shown, textOf, type, unsavedCount } from "./edits.js";
import { DECK_ID, PAGE } from "./page.js";
import { state } from "./state.js";
import { addDeck, copy, isInStep, otherDecks } from "./tools.js";

/** @type {(name: string, label: string, attributes: object) => unknown} */
const field = (name, label, attributes) =>
  h(
    "div.field",
    h("label", { for: `field-${name}` }, say(label)),
    h("input", { id: `field-${name}`, name, required: true, autocomplete: "off", ...attributes }),
  );

/** @type {(value: string) => unknown} */
const nameField = (value) =>
  field("name", ".column.name", { value, maxlength: PAGE.titleLength, pattern: ".*\\S.*" });

/** @type {(label: string) => unknown} */
const submitButton = (label) => h("button.button.primary", say(label));

const leftOut = () =>
  unsavedCount() > 0 && h("p.warning", say(".unsaved.text", { count: unsavedCount() }));

/** Saving goes on behind an open dialog. */
export function drawLeftOut() {
  const place = dialog.querySelector(".left-out");
  if (place) patch(place, [leftOut()]);
}

export function editDetails() {
  const seen = shown(DETAILS);
  const known = Object.keys(PAGE.languages).map((tag) => h("option", { value: tag }, languageName(tag)));
  const oninput = (/** @type {any} */ { target }) =>
    target.setCustomValidity(target.validity.patternMismatch ? plain("console.decks.tag") : "");
  const tag = { pattern: PAGE.languageTag, list: "tags", autocapitalize: "none", oninput };
  const tick = h("input", { type: "checkbox", name: "private", checked: seen.private });
  const children = [
    nameField(seen.name),
    field("language", ".column.language", { ...tag, value: seen.language, "aria-describedby": "tag" }),
    h("datalist", { id: "tags" }, known),
    h("p.note", { id: "tag" }, say("console.decks.tag")),
    h("label.tick", tick, say(".column.private")),
    h("p.note", say(".details.private")),
    submitButton("console.save"),
  ];
  open(say(".details.title"), children, (fields) => {
    type(DETAILS, "name", fields.name.trim(), seen);
    type(DETAILS, "language", fields.language, seen);
    type(DETAILS, "private", "private" in fields, seen);
    close();
  });
}

/** @type {(name?: string, refusal?: string, key?: string) => void} */
export function makeCopy(name = plain(".copy.name", { name: state.deck?.name }), refusal, key) {
  const needsKey = !state.token && ["unauthorized", "forbidden"].includes(refusal ?? "");
  const why = needsKey ? `console.key.${key ? "wrong" : "text"}` : refusal && errorKey(refusal);
  const children = [
    nameField(name.slice(0, PAGE.titleLength)),
    h("div.left-out", { role: "status" }, leftOut()),
    why && h("p.warning", { role: "alert" }, say(why)),
    // A browser refuses to send anything else in a header.
    needsKey && field("key", "console.key.label", { type: "password", pattern: "[ -~]+" }),
    submitButton(".copy.yes"),
  ];
  let isSent = false;
  open(say(".copy.title"), children, async (fields) => {
    if (isSent) return;
    isSent = true;
    const error = await copy(fields.name.trim(), fields.key?.trim());
    if (error) makeCopy(fields.name, error, fields.key);
  });
}

/**
 * Does what takes the deck as the server has it, asking first if that leaves changes out.
 * @type {(label: string, act: () => unknown) => Promise<void>}
 */
export async function withSavedDeck(label, act) {
  if (!(await isInStep())) return;
  if (!unsavedCount()) return void act();
  const answers = h("div.row", submitButton(label), button(say("console.cancel"), close));
  const text = h("div.left-out", { role: "status" }, leftOut());
  open(say(".unsaved.title"), [text, answers], () => (close(), act()));
}

/** @type {(label: string, pick: () => void) => unknown} */
const item = (label, pick) => h("li", button(h("bdi", label), () => (close(), pick()), "item"));

export async function combine() {
  const items = (await otherDecks()).map((deck) => item(deck.name, () => addDeck(deck)));
  open(say(".combine.title"), [h("p", say(".combine.text")), h("ul.list", items)]);
}

export function openBin() {
  const items = bin.map(({ cells }, place) => item(textOf(cells), () => retrieve(place)));
  open(say(".bin.title"), [h("p", say(".bin.text")), h("ul.list", items)]);
}

/** The console's `copy.js` works the button. */
export function showLink() {
  const root = PAGE.publicUrl || location.origin;
  const link = h("code.private-link", `${root}/decks/${DECK_ID}#token=${state.token}`);
  const copier = button(say("console.links.copy"), undefined, "", {
    "aria-label": plain("console.links.private"),
    "data-copied": plain("console.links.copied"),
    "data-not-copied": plain("console.links.not_copied"),
  });
  const copyable = h("div.copyable", h("div.row", link, copier), h("p", { role: "status" }));
  open(say(".link.title"), [h("p", say(".link.text")), copyable]);
}
