// The first screen for someone who typed the address instead of scanning it.
import { h } from "../dom.js";
import { recall } from "../memory.js";
import { enter } from "../session.js";
import { update } from "../state.js";
import { field, form, secondary, submit } from "../widgets.js";
import { say } from "../words.js";
import { languageChoice } from "./menu.js";

let typed = "";

/** The code in this text, or nothing if it is not one. */
export const readCode = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\s-]/g, "")
    .toUpperCase()
    .match(/^[A-Z]{5}$/)?.[0];

export function codeScreen() {
  const text = {
    value: typed,
    set(value) {
      typed = value;
      update();
    },
  };
  const last = recall().tables?.find(({ id, seats }) => id && seats?.length);
  const go = () =>
    readCode(typed) ? enter(readCode(typed)) : update({ warning: { code: "bad_code" } });
  const typing = {
    class: "code",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    "data-focus": true,
  };
  return {
    name: "code",
    lead: h("img.logo", { src: document.querySelector("link[rel=icon]").href, alt: "" }),
    title: say("phone.code.title"),
    body: [
      form(
        go,
        field("code", say("phone.code.label"), text, typing),
        submit("enter", say("phone.code.go")),
      ),
      last &&
        secondary("return", say("phone.code.return", { code: last.code }), () => enter(last.code)),
      languageChoice(),
    ],
  };
}
