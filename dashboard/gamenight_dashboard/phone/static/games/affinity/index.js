import { dots } from "../../widgets.js";
import { say } from "../../words.js";
import { audience } from "./audience.js";
import { scoring } from "./board.js";
import { composing, lost, ready } from "./composing.js";
import { botAwaits, guessing, meanwhile, revealing } from "./guessing.js";
import { handButtons, jokerSheet, swapSheet } from "./hand.js";

const reshuffling = (table) => ({
  name: "reshuffling",
  title: say("phone.affinity.reshuffling"),
  body: [dots(), handButtons(table)],
});

export default {
  ...scoring,
  words: "phone.affinity",
  asks: ({ family }) => ({ child: family }),
  awaited: (table, player) => (botAwaits(table, player) ? ["vote"] : ["compose", "guess"]),
  deal: ({ board }, { state }) => state === "playing" && board.round,
  phases: { composing, guessing, revealing, reshuffling },
  sheets: { ...scoring.sheets, joker: jokerSheet, swap: swapSheet },
  meanwhile,
  ready,
  lost,
  audience,
  trial: {
    bots: 2,
    options: {
      harmony_goal: 5,
      discord_goal: 5,
      compose_seconds: null,
      guess_seconds: null,
      reveal_seconds: null,
    },
  },
};
