// The two tracks, the last sentence's verdict, and its correction.
import { crowd } from "../../audience/crowd.js";
import { h } from "../../dom.js";
import { deckText, group, note, thenClose } from "../../widgets.js";
import { say } from "../../words.js";
import { control } from "../../writes.js";
import { emotionButtons, emotionCard, tally } from "./emotions.js";

const LONG = 130;

function track(side, steps, goal) {
  const filled = { "--filled": `${Math.min(100, (100 * steps) / goal)}%` };
  return h(
    "p.track",
    { class: side, "data-side": side, ...filled },
    say(`phone.affinity.${side}`),
    " ",
    h("b", steps < goal ? `${steps}/${goal}` : say("phone.affinity.arrived")),
  );
}

const tracks = ({ board, options }) =>
  h(
    "div.tracks",
    track("harmony", board.harmony, options.harmony_goal),
    track("discord", board.discord, options.discord_goal),
  );

export const sentence = (table, text) =>
  deckText("p.sentence", table, text, {
    "data-announce": true,
    class: text.length > LONG && "long",
  });

/** What the author meant, beside what the table guessed. */
export function verdict(table) {
  const { author, reader, emotion, guess, text, by_vote: byVote } = table.board.last;
  return [
    text && sentence(table, text),
    h(
      "div.verdict",
      { "data-announce": true },
      emotionCard(say("phone.affinity.meant", { name: table.nameOf(author) }), emotion),
      " ",
      guess
        ? emotionCard(say(byVote ? "phone.affinity.most_voted" : "phone.affinity.guessed"), guess)
        : h("p.note", say("phone.affinity.no_guess")),
    ),
    byVote && note(say("phone.affinity.by_vote", { name: table.nameOf(reader) })),
    crowd(table, ({ emotions }) => tally(table.board, (named) => emotions[named] ?? 0)),
  ];
}

export const lastVerdict = (table) =>
  table.board.last && [h("h2", say("phone.affinity.last")), verdict(table)];

function overrule(table) {
  if (!table.can("overrule_guess")) return null;
  const { turn, guess } = table.board.last;
  const correct = (emotion) => thenClose(() => control("overrule_guess", { emotion, turn }))();
  return {
    name: `overrule ${turn}`,
    title: say("phone.control.overrule"),
    body: [
      verdict(table),
      group(
        "emotions",
        say("phone.affinity.overrule"),
        emotionButtons("overrule", table.board, guess, correct, { sends: "overrule_guess" }),
      ),
    ],
  };
}

/** The part of a game's panels that keeps the score. */
export const scoring = {
  overrules: "overrule_guess",
  sheets: { overrule },
  standing: tracks,
  meanwhile: lastVerdict,
  summary: (table) => [tracks(table), lastVerdict(table)],
};
