// Keeps the score for a table that plays Aficionado with the printed cards.
import { h } from "../../dom.js";
import { overruleButton, undoRow } from "../../screens/controls.js";
import { say } from "../../words.js";
import { outcomeOfLast, overrule, scores, scoring } from "../aficionado/board.js";
import { award, giveUp } from "../aficionado/riddle.js";

// The reader keeps a place among the names, so that none moves under a finger.
const open = (table) => ({
  name: "riddle",
  lead: table.board.last && h("p.eyebrow", { "data-announce": true }, outcomeOfLast(table)),
  title: say("phone.aficionado-box.reads", { name: table.nameOf(table.board.reader) }),
  body: [award(table, table.present), overruleButton(table, scoring), scores(table)],
  dock: undoRow(table, giveUp(table)),
});

function undone(before, after) {
  const { turn, winner } = before.board.last;
  if (turn === after.board.last?.turn) return say("phone.undone_overruling");
  if (!winner) return say("phone.aficionado-box.undone.give_up");
  const name = before.nameOf(winner.team ?? winner.player);
  return say("phone.aficionado-box.undone.award", { name });
}

export default {
  ...scoring,
  words: "phone.aficionado",
  phases: { open },
  undone,
  // The card has gone to the true finder, whichever name was tapped.
  sheets: { overrule: (table) => overrule(table, { reads_next: true }) },
};
