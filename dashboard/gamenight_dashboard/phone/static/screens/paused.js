import { h } from "../dom.js";
import { state } from "../state.js";
import { note } from "../widgets.js";
import { knows, say } from "../words.js";
import { controlButton, overruleButton } from "./controls.js";

export function paused(table, game) {
  const resumable = `resumable.${table.pause_reason}`;
  const reworded = table.controls.includes("resume") && knows(`pause.${resumable}`);
  const cause = table.paused_by ? "player" : reworded ? resumable : table.pause_reason;
  const reason = `pause.${cause}`;
  return {
    name: "paused",
    lead: game.standing?.(table),
    title: say("status.paused"),
    body: [
      h("p.pause-sign", { "aria-hidden": true }),
      knows(reason) && h("p.note", { "data-announce": true }, say(reason, { name: table.nameOf(table.paused_by) })),
      cause === "too_few_players" && note(say("phone.menu.code", { code: state.code })),
      overruleButton(table, game),
    ],
    dock: controlButton(table, "resume", { look: "button primary" }),
  };
}
