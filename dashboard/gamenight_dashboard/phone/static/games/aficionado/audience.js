// The audience's screens. It types, whatever the table does.
import { answerAlong, givenAnswer } from "../../audience/answers.js";
import { crowd } from "../../audience/crowd.js";
import { h } from "../../dom.js";
import { dots } from "../../widgets.js";
import { say } from "../../words.js";
import { lastRiddle, outcomeOfLast, riddleResult, scores } from "./board.js";
import { answerBox, riddle } from "./guesser.js";

/** @typedef {import("../contract.js").ShownTable} ShownTable */

/**
 * @param {ShownTable} table
 * @returns {object | false}
 */
export function readyAlong(table) {
  const text = table.turnDraft("answer", "").value.trim();
  return table.phase === "open" && text && text !== givenAnswer(table).value?.text && { text };
}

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
      body: [dots(), lastRiddle(table), crowd(table), scores(table)],
    };
  const sent = givenAnswer(table).value?.text;
  const early = phase === "reading";
  return {
    name: "play-along",
    title: say(early ? "phone.audience.next_riddle" : "phone.aficionado.type"),
    body: [riddle(table), options.reveal_seconds === 0 && lastRiddle(table)],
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
