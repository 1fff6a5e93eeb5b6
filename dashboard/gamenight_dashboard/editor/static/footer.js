// What stays in view under the cards: how saving stands, and what was just done or refused.
import { h } from "../../phone/static/dom.js";
import { part } from "../../shell/static/page.js";
import { button, dismisser } from "../../shell/static/widgets.js";
import { errorKey, say } from "../../shell/static/words.js";
import { bin, isLeaving, retrieve } from "./bin.js";
import { openBin } from "./dialogs.js";
import { clashesOf, sendable, textOf } from "./edits.js";
import { addCard } from "./grid.js";
import { isGone } from "./remains.js";
import { changed, state } from "./state.js";
import { sayWhyKept } from "./words.js";

/** @typedef {import("./rows.js").Row} Row */

/** @param {Row[]} all */
export const footer = (all) => [
  button(say(".add_card"), addCard, "primary"),
  status(all),
  h("div.row.undoing", { role: "status" }, bin.length > 0 && undoing(bin[0])),
  h("div.refusal", { role: "alert" }, state.refusal && refusal(state.refusal)),
];

/** The footer lies over the page, and must not hide the open cell as it grows. */
export function keepClearOfFooter() {
  new ResizeObserver(() => {
    document.documentElement.style.scrollPaddingBottom = `${part("below").offsetHeight + 8}px`;
    part("grid").querySelector("textarea")?.scrollIntoView({ block: "nearest" });
  }).observe(part("below"));
}

/** @param {typeof bin[0]} last */
const undoing = ({ id, cells }) => [
  h("p.note", say(isLeaving(id) ? ".bin.leaving" : ".bin.last", { text: textOf(cells) })),
  bin.length > 1 && button(say(".bin.title"), openBin, "quiet"),
  button(say(".bin.undo"), () => retrieve(0)),
];

/** @param {NonNullable<typeof state.refusal>} refused */
function refusal({ key, values, notes = [] }) {
  function dismiss() {
    state.refusal = undefined;
    changed();
  }
  const why = notes.length > 0 && h("p", sayWhyKept(notes[0]));
  return [h("div", h("p", say(key, values)), why), dismisser(dismiss)];
}

/** @param {Row[]} all */
function status(all) {
  const held = [...state.edits].filter(([id, { errors }]) => errors || clashesOf(id).length);
  const open = all.find(({ key }) => key === state.editing);
  const advice = isGone() ? ".status.gone" : ".status.kept";
  const [kind, text] = state.trouble
    ? ["urgent trouble", [say(errorKey(state.trouble)), " ", say(advice)]]
    : state.saving || sendable().length
      ? ["", say(".status.saving")]
      : held.length
        ? ["urgent", say(".status.held", { count: held.length })]
        : open
          ? ["", say(".status.typing")]
          : ["playing", say(".status.saved")];
  return h("p.badge", { id: "saving", class: kind, role: "status" }, text);
}
