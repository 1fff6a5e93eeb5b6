// The console's buttons and badges.
import { h } from "../../phone/static/dom.js";
import { plain } from "./words.js";

/** @type {(label: unknown, onclick?: () => unknown, kind?: string, more?: object) => unknown} */
export const button = (label, onclick, kind = "", more = {}) =>
  h("button.button", { type: "button", class: kind, onclick, ...more }, label);

/** @type {(label: unknown, onclick: () => unknown, isOn: boolean, more?: object) => unknown} */
export const chip = (label, onclick, isOn, more) =>
  button(label, onclick, "chip", { "aria-pressed": isOn, ...more });

/** @param {() => unknown} dismiss */
export const dismisser = (dismiss) =>
  button("×", dismiss, "round", { "aria-label": plain("console.dismiss") });

/** @type {(text: unknown) => unknown} */
export const badge = (text) => h("span.badge", text);
