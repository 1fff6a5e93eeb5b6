import { dots, nextButton } from "../../widgets.js";
import { say } from "../../words.js";
import { riddleResult, scores, scoring } from "./board.js";
import { GUESSER } from "./guesser.js";
import { hintSheet, READER } from "./reader.js";

const byRole = (phase) => (table) =>
  (table.board.reader === table.me?.id ? READER : GUESSER)[phase](table);

function revealing(table) {
  const { winner } = table.board.last;
  const mine =
    winner && (winner.player === table.me?.id || (winner.team && winner.team === table.me?.team));
  const title = winner
    ? say("phone.aficionado.found", { name: table.nameOf(winner.player) })
    : say("phone.aficionado.not_found");
  return {
    name: "reveal",
    tone: mine && "good",
    title: winner?.player === table.me?.id && mine ? say("phone.aficionado.you_found") : title,
    body: [riddleResult(table), scores(table)],
    dock: nextButton(table),
  };
}

const reshuffling = () => ({
  name: "reshuffling",
  title: say("phone.aficionado.reshuffling"),
  body: dots(),
});

export const aficionado = {
  ...scoring,
  words: "phone.aficionado",
  awaited: ["choose", "read", "answer", "judge", "award"],
  phases: {
    ...Object.fromEntries(Object.keys(READER).map((phase) => [phase, byRole(phase)])),
    revealing,
    reshuffling,
  },
  sheets: { ...scoring.sheets, hint: hintSheet },
};
