// Keeps the score for a table that plays Aficionado with the printed cards.
import { h } from "../../dom.js";
import { overruleButton } from "../../screens/controls.js";
import { say } from "../../words.js";
import { outcomeOfLast, overrule, scores, scoring } from "../aficionado/board.js";
import { award, giveUp } from "../aficionado/riddle.js";

const open = (table) => ({
  name: "riddle",
  lead: table.board.last && h("p.eyebrow", { "data-announce": true }, outcomeOfLast(table)),
  title: say("phone.aficionado-box.reads", { name: table.nameOf(table.board.reader) }),
  body: [award(table), scores(table)],
  dock: h("div.row", overruleButton(table, scoring), giveUp(table)),
});

export default {
  ...scoring,
  words: "phone.aficionado",
  phases: { open },
  // The card has gone to the true finder, whichever name was tapped.
  sheets: { overrule: (table) => overrule(table, { reads_next: true }) },
};
