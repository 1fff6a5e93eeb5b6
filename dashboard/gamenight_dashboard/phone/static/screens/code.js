// The first screen for someone who typed the address instead of scanning it.
import { h } from "../dom.js";
import { recall } from "../memory.js";
import { closeNight, enterNight } from "../night/connection.js";
import { isGuestOf, nights } from "../night/nights.js";
import { enter, enterAudience } from "../session.js";
import { update } from "../state.js";
import { field, form, secondary, submit } from "../widgets.js";
import { say } from "../words.js";
import { languageChoice } from "./languages.js";
import { trialOffer } from "./trial.js";

let typed = "";

/** The code in this text, or nothing if it is not one. */
export const readCode = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\s-]/g, "")
    .toUpperCase()
    .match(/^[A-Z]{5,6}$/)?.[0];

/** A table's code is five letters, and a night's six. */
export function enterCode(code, link) {
  closeNight();
  (code.length === 6 ? enterNight : enter)(code, link);
}

export function codeScreen() {
  const text = {
    value: typed,
    set(value) {
      typed = value;
      update();
    },
  };
  const night = nights().find(isGuestOf);
  const isOwn = ({ token }) => !nights().some((night) => night.token === token);
  const last = recall().tables?.find(({ id, seats }) => id && seats?.length && seats.every(isOwn));
  const [latest] = recall().tables ?? [];
  const go = () =>
    readCode(typed) ? enterCode(readCode(typed)) : update({ warning: { code: "bad_code" } });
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
      night &&
        secondary(
          "return-to-night",
          say("phone.night.return", { name: night.name ?? night.code }),
          () => enterCode(night.code, { id: night.id }),
        ),
      last &&
        secondary("return", say("phone.code.return", { code: last.code }), () => enter(last.code)),
      latest?.watching &&
        latest.id &&
        !latest.token &&
        secondary("watch-again", say("phone.audience.return"), () =>
          (latest.watchLink ? enterAudience : enter)(latest.code),
        ),
      trialOffer(),
      languageChoice(),
    ],
  };
}
