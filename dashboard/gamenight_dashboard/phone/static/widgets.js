// The pieces that screens are made of.
import { h } from "./dom.js";
import { sending, state, update } from "./state.js";
import { shield } from "./taps.js";
import { listed, say } from "./words.js";
import { control } from "./writes.js";

/**
 * A button named `action`. While it is `off`, or the kind of write that it `sends` is in flight, it
 * does nothing, but stays in reach of the keyboard, so that the focus is not lost.
 */
export function button(action, label, onTap, options = {}) {
  const { off = false, look = "button", sends = action, ...attributes } = options;
  const dead = off || !!sending(sends);
  const onclick = (event) => {
    if (dead) return event.preventDefault();
    shield(event);
    onTap?.();
  };
  const own = { key: action, type: "button", class: look, "data-action": action, "data-off": off };
  return h("button", { ...own, "aria-disabled": dead || null, onclick, ...attributes }, label);
}

export const primary = (action, label, onTap, options) =>
  button(action, h("span", label), onTap, { look: "button primary", ...options });

export const secondary = (action, label, onTap, options) =>
  button(action, h("span", label), onTap, options);

export const danger = (action, label, onTap) =>
  secondary(action, label, onTap, { look: "button danger" });

export const openSheet = (sheet) => update({ sheet, edits: {}, warning: null });

export const closeSheet = () => openSheet(null);

/** For a sheet that closes once its write is accepted, unless another was opened meanwhile. */
export const thenClose = (write) => async () => {
  const { sheet } = state;
  if ((await write()) && state.sheet === sheet) closeSheet();
};

export const opener = (sheet, label, options) =>
  secondary(`open-${sheet}`, label, () => openSheet(sheet), options);

/** Its button is `submit`, which may stand outside it. */
export function form(onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return h("form.stack", { id: "form", onsubmit }, children);
}

export const submit = (action, label, off) =>
  primary(action, label, null, { type: "submit", form: "form", off });

export function field(name, label, text, attributes) {
  const oninput = ({ target }) => text.set(target.value);
  const own = {
    name,
    value: text.value,
    oninput,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "go",
    ...attributes,
  };
  if (state.warning?.field) own["data-focus"] = state.warning.field === name;
  if (state.warning?.field === name)
    Object.assign(own, { "aria-invalid": true, "aria-describedby": "warning" });
  return h("label.field", { key: name }, h("span", label), h("input", own));
}

/** `choices` are pairs of a value and its text. */
export function dropDown(name, label, chosen, choices) {
  const onchange = ({ target }) => chosen.set(choices[target.selectedIndex][0]);
  const option = ([value, text]) => h("option", { key: `${value}`, value: `${value}` }, text);
  return h(
    "label.field",
    { key: name },
    h("span", label),
    h("select", { name, value: `${chosen.value}`, onchange }, choices.map(option)),
  );
}

export function tickBox(name, label, ticked) {
  const onchange = ({ target }) => ticked.set(target.checked);
  return h(
    "label.tick",
    { onclick: shield },
    h("input", { type: "checkbox", name, checked: ticked.value, onchange }),
    label,
  );
}

export const group = (look, label, children) =>
  h(`fieldset.${look}`, h("legend", label), h("div.choices", children));

export const seatColour = (player) => ({ "--seat": `var(--seat-${((player.seat - 1) % 12) + 1})` });

/** A button for each of these players, in their colour. A `mark` is a word beside the name. */
export const nameButtons = (action, players, onTap, options = () => {}) =>
  players.map((player) => {
    const { mark, ...attributes } = options(player) ?? {};
    const label = [h("bdi", player.name), mark && [" ", h("small", mark)]];
    return button(action, label, () => onTap(player), {
      key: player.id,
      look: mark ? "button name marked" : "button name",
      "data-player": player.id,
      ...seatColour(player),
      ...attributes,
    });
  });

/** Ends a reveal, which a table may have given no timer. */
export const nextButton = ({ can, wait, deadline }) =>
  can("skip") &&
  (deadline ? secondary : primary)(
    "next",
    say("phone.control.next"),
    () => control("skip", { wait }),
    { sends: "skip" },
  );

export const note = (...children) => h("p.note", children);

export const listedNames = (players) => listed(players.map(({ name }) => name));

export const waitingFor = (players) =>
  players.length > 0 && note(say("phone.waiting_for", { names: listedNames(players) }));

/** Text from the deck, which is in the table's language whatever the page's is. */
export const deckText = (selector, table, text, attributes) =>
  h(selector, { lang: table.language, dir: "auto", ...attributes }, text);

export const dots = () => h("p.dots", { "aria-hidden": true }, h("i"), h("i"), h("i"));

export const confetti = () =>
  h(
    "p.confetti",
    { "aria-hidden": true },
    Array.from({ length: 12 }, (_, index) =>
      h("i", { "--index": index, "--seat": `var(--seat-${index + 1})` }),
    ),
  );
