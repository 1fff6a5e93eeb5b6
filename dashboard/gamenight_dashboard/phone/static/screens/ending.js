import { h } from "../dom.js";
import { isGuestInPlay, isGuestsSeat, isTableOnly } from "../night/nights.js";
import { ranks, restButton, restingNote } from "../night/parts.js";
import { state } from "../state.js";
import { confetti, note, primary } from "../widgets.js";
import { knows, say } from "../words.js";
import { control } from "../writes.js";
import { otherGameButton, overruleButton, undoRow } from "./controls.js";

/** A night's rounds lead a phone to its guest's tables, and to nobody else's. */
function whatNext(table) {
  if (!table.night || !table.me || isGuestsSeat())
    return !table.can("rematch") && note(say("phone.ending.stay"));
  if (isTableOnly() && table.can("rematch")) return null;
  const isSharer = state.me || table.held[0]?.token !== state.token;
  return note(say(`phone.ending.${isSharer ? "sharer" : "unled"}`, { name: table.me.name }));
}

export const outcome = ({ result }) =>
  say(knows(`outcome.${result.outcome}`) ? `outcome.${result.outcome}` : "status.finished");

export function ending(table, game) {
  const { winners } = table.result;
  const won = winners.includes(table.me?.id) || winners.includes(table.me?.team);
  const isGuest = isGuestInPlay();
  return {
    name: "finished",
    tone: won && "good",
    lead: [
      isGuest && ranks(),
      won && h("p.eyebrow", { "data-announce": true }, say("phone.ending.you_won")),
    ],
    title: outcome(table),
    body: [
      won && confetti(),
      game.summary?.(table),
      overruleButton(table, game),
      isGuest ? restingNote() || note(say("phone.night.stay")) : whatNext(table),
    ],
    dock: [
      table.can("rematch") &&
        primary("rematch", say("phone.control.rematch"), () => control("rematch")),
      isGuest && restButton("next"),
      undoRow(table, otherGameButton(table)),
    ],
  };
}
