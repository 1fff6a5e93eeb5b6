// The narrator reads, and everyone types at once.
import { h } from "../../dom.js";
import { secondary } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { lastRiddle } from "./board.js";
import { answerBox, riddle } from "./guesser.js";

/** @typedef {import("../contract.js").ShownTable} ShownTable */

const TRIES = 3;

/** @param {ShownTable} table */
function nearMisses({ you: { near_miss: text, tries_left: count }, me, can }) {
  const lines = [
    text && [say("phone.narrated.near_miss", { text }), " "],
    can("answer") &&
      count < TRIES &&
      say(me.team ? "phone.narrated.team_tries" : "phone.narrated.tries", { count }),
    text && count === 0 && say("phone.narrated.no_tries"),
  ];
  return lines.some(Boolean) && h("p.aside.near", { "data-announce": true }, lines);
}

/**
 * One screen from the first part on, so that the box keeps its focus and its caret.
 * @param {ShownTable} table
 * @returns {import("../contract.js").Screen}
 */
export function narrated(table) {
  const live = table.can("answer");
  const early = table.phase === "reading";
  if (!table.me)
    return { name: "follow", title: say("phone.audience.follow"), body: riddle(table) };
  if (!live && !early)
    return {
      name: "out",
      title: say("phone.aficionado.out"),
      body: [nearMisses(table), riddle(table)],
    };
  return {
    name: "narrated",
    urgent: live,
    title: say(live ? "phone.aficionado.type" : "phone.narrated.reads"),
    body: [riddle(table), table.options.reveal_seconds === 0 && lastRiddle(table)],
    dock: [
      nearMisses(table),
      answerBox(table, (/** @type {string} */ text) => move("answer", { text }), {
        early,
        sent: table.you.near_miss,
      }),
      secondary("pass", say("phone.aficionado.pass"), () => move("pass"), {
        look: "link",
        off: !table.can("pass"),
      }),
    ],
  };
}
