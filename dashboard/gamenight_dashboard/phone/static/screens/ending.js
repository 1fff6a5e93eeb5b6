import { h } from "../dom.js";
import { isGuestInPlay } from "../night/nights.js";
import { ranks, restButton, restingNote } from "../night/parts.js";
import { confetti, note, primary } from "../widgets.js";
import { knows, say } from "../words.js";
import { control } from "../writes.js";
import { otherGameButton, overruleButton, undoRow } from "./controls.js";

export function ending(table, game) {
  const { outcome, winners } = table.result;
  const won = winners.includes(table.me?.id) || winners.includes(table.me?.team);
  const isGuest = isGuestInPlay();
  return {
    name: "finished",
    tone: won && "good",
    lead: [
      isGuest && ranks(),
      won && h("p.eyebrow", { "data-announce": true }, say("phone.ending.you_won")),
    ],
    title: say(knows(`outcome.${outcome}`) ? `outcome.${outcome}` : "status.finished"),
    body: [
      won && confetti(),
      game.summary?.(table),
      overruleButton(table, game),
      isGuest
        ? restingNote() || note(say("phone.night.stay"))
        : !table.can("rematch") && note(say("phone.ending.stay")),
    ],
    dock: [
      table.can("rematch") &&
        primary("rematch", say("phone.control.rematch"), () => control("rematch")),
      isGuest && restButton("next"),
      undoRow(table, otherGameButton(table)),
    ],
  };
}
