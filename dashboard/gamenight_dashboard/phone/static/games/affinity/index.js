import { dots } from "../../widgets.js";
import { say } from "../../words.js";
import { scoring } from "./board.js";
import { composing, lost, ready } from "./composing.js";
import { guessing, meanwhile, revealing } from "./guessing.js";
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
  awaited: ["compose", "guess"],
  deal: ({ board }, { state }) => state === "playing" && board.round,
  phases: { composing, guessing, revealing, reshuffling },
  sheets: { ...scoring.sheets, joker: jokerSheet, swap: swapSheet },
  meanwhile,
  ready,
  lost,
};
