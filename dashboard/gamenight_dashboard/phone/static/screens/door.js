// The screens of a phone that is not a guest of the night: not yet, or no longer.
import { h } from "../dom.js";
import { guests } from "../guests.js";
import { exitNight } from "../night/connection.js";
import { arrive, startAfresh } from "../night/writes.js";
import { sheetDraft, state, update } from "../state.js";
import { field, form, note, primary, secondary, submit } from "../widgets.js";
import { say } from "../words.js";
import { languageChoice } from "./languages.js";

/** @typedef {import("../games/contract.js").Screen} Screen */

/** @returns {unknown} */
export const otherCode = () =>
  secondary("other-code", say("phone.join.other_code"), () => exitNight(), { look: "link" });

/**
 * @param {string} blank
 * @param {(name: string) => void} send
 * @param {{name: string}[]} [listed] Those whom the name may be meant to claim.
 * @returns {unknown}
 */
export function nameForm(blank, send, listed = []) {
  const text = sheetDraft("name", blank);
  const name = text.value.trim();
  const typing = { autocapitalize: "words", list: "listed", "data-focus": !blank || null };
  return form(
    () => (name ? send(name) : update({ warning: { code: "bad_name", field: "name" } })),
    field("name", say("phone.join.name"), text, typing),
    h(
      "datalist",
      { id: "listed" },
      listed.map(({ name }) => h("option", { value: name })),
    ),
  );
}

/** @returns {Screen} */
export function doorScreen() {
  const { name, joining } = state.night;
  const { known, listed } = state.door;
  if (known) {
    return {
      name: "welcome",
      lead: h("p.eyebrow", h("bdi", name)),
      title: say("phone.night.welcome", { name: known.label }),
      body: [note(say("phone.night.welcome_note")), languageChoice(), otherCode()],
      dock: [
        primary("arrive", say("phone.night.here"), () => arrive(known.name, known.token)),
        secondary("not-me", say("phone.night.not_me"), startAfresh, { sends: "arrive" }),
      ],
    };
  }
  return {
    name: "arrive",
    title: say("phone.join.title", { game: name }),
    body: [
      nameForm(joining?.name ?? guests()[0]?.name ?? "", arrive, listed),
      note(say("phone.night.once")),
      languageChoice(),
      otherCode(),
    ],
    dock: submit("arrive", say("phone.join.go")),
  };
}

/** @returns {Screen} */
export function lostScreen() {
  const { lost, name, guestName } = state.night;
  const mayJoin = lost === "moved" || lost === "merged";
  return {
    name: lost,
    lead: h("p.eyebrow", h("bdi", name)),
    title: say(`phone.night.${lost}.title`, { name: guestName }),
    body: [note(say(`phone.night.${lost}.note`)), languageChoice()],
    dock: [
      mayJoin && secondary("not-me", say("phone.night.someone_else"), startAfresh),
      secondary("other-code", say("phone.join.other_code"), () => exitNight()),
    ],
  };
}
