import { h } from "../dom.js";
import { note, primary } from "../widgets.js";
import { knows, say } from "../words.js";
import { control } from "../writes.js";
import { otherGameButton, overruleButton, undoRow } from "./controls.js";

export function ending(table, game) {
  const { outcome, winners } = table.result;
  const won = winners.includes(table.me?.id) || winners.includes(table.me?.team);
  return {
    name: "finished",
    tone: won && "good",
    lead: won && h("p.eyebrow", { "data-announce": true }, say("phone.ending.you_won")),
    title: say(knows(`outcome.${outcome}`) ? `outcome.${outcome}` : "status.finished"),
    body: [
      won && confetti(),
      game.summary?.(table),
      overruleButton(table, game),
      !table.can("rematch") && note(say("phone.ending.stay")),
    ],
    dock: [
      table.can("rematch") &&
        primary("rematch", say("phone.control.rematch"), () => control("rematch")),
      undoRow(table, otherGameButton(table)),
    ],
  };
}

const confetti = () =>
  h(
    "p.confetti",
    { "aria-hidden": true },
    Array.from({ length: 12 }, (_, index) =>
      h("i", { "--index": index, "--seat": `var(--seat-${index + 1})` }),
    ),
  );
