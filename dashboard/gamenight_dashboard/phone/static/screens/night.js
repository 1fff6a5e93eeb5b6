// A guest's screens away from a table.
import { h } from "../dom.js";
import { isRanked, ranks, restButton, restingNote } from "../night/parts.js";
import { rejoinButton } from "../night/rejoin.js";
import { retry } from "../night/usher.js";
import { editGuest } from "../night/writes.js";
import { state } from "../state.js";
import { confetti, dots, note, opener, primary, submit, thenClose } from "../widgets.js";
import { say } from "../words.js";
import { nameForm, otherCode } from "./door.js";
import { languageChoice } from "./languages.js";

/** @typedef {import("../games/contract.js").Screen} Screen */

const extras = () => [opener("rename", say("phone.night.rename")), languageChoice(), otherCode()];

/** @returns {Screen} */
export function betweenTables() {
  const { table, resting, round, standing } = state.me;
  if (table) {
    return {
      name: "elsewhere",
      title: say("phone.night.elsewhere"),
      body: [note(say("phone.night.elsewhere_note")), ranks(), extras()],
      dock: [primary("retry", say("phone.night.retry"), retry), restButton("next")],
    };
  }
  const isOn = round && round.status !== "over";
  const name = resting ? "resting" : isOn ? "next-round" : "waiting";
  return {
    name,
    title: say(`phone.night.title.${name === "waiting" && standing ? "between" : name}`),
    body: [restingNote() || [note(say("phone.night.stay")), dots()], ranks(), extras()],
    dock: [rejoinButton(), restButton(round ? "next" : "this")],
  };
}

/** @returns {Screen} */
export function finalRank() {
  const { standing } = state.me;
  const rank = isRanked(standing) && standing.rank;
  const won = rank === 1;
  return {
    name: "final",
    tone: won && "good",
    lead: h("p.eyebrow", { "data-announce": true }, say("phone.night.over")),
    title: rank ? say("phone.night.final", { rank }) : say("phone.night.thanks"),
    body: [won && confetti(), ranks(), extras()],
    dock: rejoinButton(),
  };
}

/** @returns {Screen | null} */
export const renameSheet = () =>
  state.me && {
    name: "rename",
    title: say("phone.night.rename"),
    body: nameForm(state.me.name, (name) => thenClose(() => editGuest("rename", { name }))()),
    dock: submit("rename", say("phone.seat.save")),
  };
