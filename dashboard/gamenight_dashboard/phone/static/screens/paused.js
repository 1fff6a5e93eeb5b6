import { h } from "../dom.js";
import { note } from "../widgets.js";
import { knows, say } from "../words.js";
import { controlButton, overruleButton, undoRow } from "./controls.js";
import { standInOffer } from "./stand-ins.js";

function timeLeft(table) {
  const seconds = Math.ceil(table.remaining_seconds);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

export function pauseReason(table) {
  const resumable = `resumable.${table.pause_reason}`;
  const reworded = table.controls.includes("resume") && knows(`pause.${resumable}`);
  const cause = table.paused_by ? "player" : reworded ? resumable : table.pause_reason;
  const reason = `pause.${cause}`;
  const name = table.nameOf(table.paused_by);
  return [
    h("p.pause-sign", { "aria-hidden": true }),
    knows(reason) && h("p.note", { "data-announce": true }, say(reason, { name })),
    cause === "too_few_players" && table.code && note(say("phone.menu.code", table)),
  ];
}

export function paused(table, game) {
  return {
    name: "paused",
    lead: game.standing?.(table),
    title: say("status.paused"),
    body: [
      pauseReason(table),
      table.remaining_seconds > 0 && note(say("phone.time_kept", { time: timeLeft(table) })),
      game.scores?.(table),
      overruleButton(table, game),
    ],
    dock: [
      standInOffer(table),
      controlButton(table, "resume", { look: "button primary" }),
      undoRow(table),
    ],
  };
}
