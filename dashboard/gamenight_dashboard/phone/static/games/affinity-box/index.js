// Keeps the score for a table that plays Affinity with the printed cards.
import { h } from "../../dom.js";
import { overruleButton, undoRow } from "../../screens/controls.js";
import { group, note, primary, secondary } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { lastVerdict, scoring } from "../affinity/board.js";
import { emotionButtons, emotionName } from "../affinity/emotions.js";

const lastRow = (table) =>
  undoRow(
    table,
    table.can("joker") &&
      secondary("joker", say("phone.affinity-box.joker", { count: table.board.jokers }), () =>
        move("joker"),
      ),
  );

const composing = (table) => ({
  name: "box-compose",
  title: say("phone.affinity-box.composing", { round: table.board.round }),
  body: [
    note(say("phone.affinity-box.pass_right")),
    lastVerdict(table),
    overruleButton(table, scoring),
  ],
  dock: [
    table.can("ready") && primary("ready", say("phone.affinity-box.ready"), () => move("ready")),
    lastRow(table),
  ],
});

/** Two taps, in either order: the second one sends both. */
function guessing(table) {
  const { totem, author, last } = table.board;
  const tapped = table.waitDraft("record", {});
  const row = (field, label) => {
    async function tap(emotion) {
      const both = { ...tapped.value, [field]: emotion };
      if (both.guess && both.emotion) await move("record", both);
      else tapped.set(both);
    }
    return group(
      "emotions.in-a-row",
      label,
      emotionButtons(`record-${field}`, table.board, tapped.value[field], tap, { sends: "record" }),
    );
  };
  return {
    name: "record",
    title: say("phone.affinity-box.reads", {
      reader: table.nameOf(totem),
      author: table.nameOf(author),
    }),
    body: [
      table.can("record") && [
        row("guess", say("phone.affinity-box.guess")),
        row("emotion", say("phone.affinity-box.emotion", { name: table.nameOf(author) })),
      ],
      last &&
        h(
          "p.note",
          { "data-announce": true },
          say(`phone.affinity-box.${last.correct ? "right" : "wrong"}`, {
            name: table.nameOf(last.author),
            emotion: emotionName(last.emotion),
            guess: emotionName(last.guess),
          }),
        ),
      overruleButton(table, scoring),
    ],
    dock: lastRow(table),
  };
}

function undone(before, after) {
  const [was, now] = [before.board.last, after.board.last];
  if (after.board.jokers > before.board.jokers) return say("phone.affinity-box.undone.joker");
  if (was && was.turn !== now?.turn)
    return say("phone.affinity-box.undone.record", { name: before.nameOf(was.author) });
  if (was?.guess !== now?.guess) return say("phone.undone_overruling");
  return after.phase === before.phase ? null : say("phone.affinity-box.undone.ready");
}

export default { ...scoring, words: "phone.affinity", phases: { composing, guessing }, undone };
