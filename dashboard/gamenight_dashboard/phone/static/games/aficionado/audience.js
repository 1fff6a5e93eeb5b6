// The audience's screens. It types, whatever the table does.
import { answerAlong, givenAnswer } from "../../audience/answers.js";
import { crowd } from "../../audience/crowd.js";
import { h } from "../../dom.js";
import { dots } from "../../widgets.js";
import { say } from "../../words.js";
import { outcomeOfLast, riddleResult, scores } from "./board.js";
import { answerBox, riddle } from "./guesser.js";

/** @typedef {import("../contract.js").ShownTable} ShownTable */

/** @type {(table: ShownTable) => unknown} */
const lastRiddle = (table) =>
  table.board.last && [h("h2", outcomeOfLast(table)), crowd(table), riddleResult(table)];

/**
 * @param {ShownTable} table
 * @returns {import("../contract.js").Screen}
 */
export function audience(table) {
  const { phase, options } = table;
  if (phase === "revealing")
    return {
      name: "reveal",
      title: outcomeOfLast(table),
      body: [crowd(table), riddleResult(table), scores(table)],
    };
  if (phase === "choosing" || phase === "reshuffling")
    return {
      name: "await-riddle",
      title: say("phone.audience.next_riddle"),
      body: [dots(), lastRiddle(table), scores(table)],
    };
  const sent = givenAnswer(table).value?.text;
  const early = phase === "reading";
  return {
    name: "play-along",
    title: say(early ? "phone.audience.next_riddle" : "phone.aficionado.type"),
    body: [riddle(table), early && options.reveal_seconds === 0 && lastRiddle(table)],
    dock: [
      sent &&
        h("p.aside", { "data-announce": true }, say("phone.audience.answered", { text: sent })),
      answerBox(table, (/** @type {string} */ text) => answerAlong(table, { text }), {
        early,
        sent,
      }),
    ],
  };
}
