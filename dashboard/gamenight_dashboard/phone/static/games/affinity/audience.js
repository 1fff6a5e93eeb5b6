// The audience's screens. They leave out the table's votes, which would sway it.
import { answerAlong, givenAnswer } from "../../audience/answers.js";
import { dots, group, note, waitingFor } from "../../widgets.js";
import { say } from "../../words.js";
import { lastVerdict, verdict } from "./board.js";
import { emotionButtons } from "./emotions.js";
import { sentenceOnTable } from "./guessing.js";

/**
 * @param {import("../contract.js").ShownTable} table
 * @returns {import("../contract.js").Screen}
 */
export function audience(table) {
  // The players' title would tell a member who was right that they had missed.
  if (table.phase === "revealing")
    return {
      name: "reveal",
      title: say(`phone.audience.table_${table.board.last.correct ? "right" : "wrong"}`),
      body: verdict(table),
    };
  if (table.phase !== "guessing")
    return {
      name: "composed",
      title: say("phone.affinity.others_composing"),
      body: [dots(), waitingFor(table.whoCan("compose")), lastVerdict(table)],
    };
  const mine = givenAnswer(table).value?.emotion;
  /** @param {string} emotion */
  const answer = (emotion) => answerAlong(table, { emotion });
  return {
    name: "play-along",
    title: say("phone.audience.guess"),
    body: [
      sentenceOnTable(table),
      group(
        "emotions",
        say("phone.affinity.how"),
        emotionButtons("answer", table.board, mine, answer),
      ),
      mine && note(say("phone.affinity.voted")),
      table.options.reveal_seconds === 0 && lastVerdict(table),
    ],
  };
}
