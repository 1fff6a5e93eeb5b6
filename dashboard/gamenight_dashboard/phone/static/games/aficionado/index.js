import { crowd } from "../../audience/crowd.js";
import { dots, nextButton } from "../../widgets.js";
import { say } from "../../words.js";
import { audience, readyAlong } from "./audience.js";
import { outcomeOfLast, riddleResult, scores, scoring, standsFor } from "./board.js";
import { GUESSER, lost, ready } from "./guesser.js";
import { narrated } from "./narrated.js";
import { hintSheet, READER } from "./reader.js";
import { misses } from "./riddle.js";

const byRole = (phase) => (table) =>
  table.options.narrator
    ? narrated(table)
    : (table.board.reader === table.me?.id ? READER : GUESSER)[phase](table);

function revealing(table) {
  const { winner, attempts } = table.board.last;
  const { narrator } = table.options;
  return {
    name: "reveal",
    tone: winner && standsFor(winner.team ?? winner.player, table.me) && "good",
    // Another's answer puts Next where Send and I pass were.
    sudden: narrator,
    title: outcomeOfLast(table),
    body: [riddleResult(table), narrator && misses(table, attempts), scores(table), crowd(table)],
    dock: nextButton(table),
  };
}

const reshuffling = () => ({
  name: "reshuffling",
  title: say("phone.aficionado.reshuffling"),
  body: dots(),
});

export default {
  ...scoring,
  words: ({ narrator }) => (narrator ? "phone.narrated" : "phone.aficionado"),
  awaited: () => ["choose", "read", "answer", "judge", "award"],
  deal: ({ board, phase, turn }, { id }) => id === board.reader && phase in READER && turn,
  phases: {
    ...Object.fromEntries(Object.keys(READER).map((phase) => [phase, byRole(phase)])),
    revealing,
    reshuffling,
  },
  sheets: { ...scoring.sheets, hint: hintSheet },
  ready,
  lost,
  audience,
  readyAlong,
  trial: { options: { narrator: true, target: 3, part_seconds: 2, reveal_seconds: null } },
};
