import { h } from "../../dom.js";
import { dots, group, listedNames, nextButton, note, primary } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { lastVerdict, sentence, verdict } from "./board.js";
import { emotionButtons, emotionName, tally } from "./emotions.js";
import { handButtons } from "./hand.js";

export function sentenceOnTable(table) {
  const read = table.board.sentence;
  return (
    read && [
      h("p.eyebrow", say("phone.affinity.by", { name: table.nameOf(read.author) })),
      sentence(table, read.text),
    ]
  );
}

/** A bot with the totem waits for the people's votes. */
export const botAwaits = ({ board, player }, { id, actions }) =>
  actions.includes("vote") && player(board.totem)?.bot && !board.sentence.votes[id];

export function guessing(table) {
  const { sentence: read, totem } = table.board;
  const holder = { name: table.nameOf(totem) };
  const forBot = table.can("vote") && table.player(totem)?.bot;
  const lastWord = note(say(`phone.affinity.${forBot ? "bot_follows" : "last_word"}`, holder));
  if (!table.can("vote")) {
    const isAuthor = read.author === table.me?.id;
    return {
      name: "straight-face",
      title: say(isAuthor ? "phone.affinity.straight_face" : "phone.affinity.table_guesses"),
      body: [
        sentence(table, read.text),
        isAuthor && h("p.poker-face", { "aria-hidden": true }),
        tally(table.board, (emotion) => votersFor(table, emotion).length),
        lastWord,
        handButtons(table),
      ],
    };
  }
  const mine = read.votes[table.me.id];
  const votes = emotionButtons("vote", table.board, mine, (emotion) => move("vote", { emotion }), {
    extra: (emotion) => voters(table, emotion),
  });
  const ballot = [sentenceOnTable(table), group("emotions", say("phone.affinity.how"), votes)];
  if (!table.can("guess")) {
    return {
      name: "vote",
      urgent: botAwaits(table, table.me),
      title: say(`phone.affinity.${mine ? "voted" : forBot ? "bot_waits" : "vote"}`, holder),
      body: [ballot, lastWord, handButtons(table)],
    };
  }
  const label = mine
    ? say("phone.affinity.final", { emotion: emotionName(mine) })
    : say("phone.affinity.pick_emotion");
  return {
    name: "guess",
    urgent: true,
    title: say("phone.affinity.totem"),
    body: [ballot, handButtons(table)],
    dock: primary("guess", label, () => move("guess", { emotion: mine }), { off: !mine }),
  };
}

const votersFor = ({ players, board }, emotion) =>
  players.filter(({ id }) => board.sentence.votes[id] === emotion);

function voters(table, emotion) {
  const players = votersFor(table, emotion);
  return (
    players.length > 0 && [
      h("b.badge", { "aria-hidden": true }, players.length),
      h("small", " ", listedNames(players)),
    ]
  );
}

const outcome = ({ board }) =>
  say(board.last.correct ? "phone.affinity.right" : "phone.affinity.wrong");

/** A reveal may take no time at all, so its verdict stays below the next sentence. */
export function meanwhile(table) {
  if (table.phase === "revealing")
    return [h("h2", { "data-announce": true }, outcome(table)), verdict(table)];
  return [sentenceOnTable(table) ?? dots(), lastVerdict(table)];
}

export function revealing(table) {
  const { correct } = table.board.last;
  return {
    name: "reveal",
    tone: correct ? "good" : "bad",
    title: outcome(table),
    body: [verdict(table), handButtons(table)],
    dock: nextButton(table),
  };
}
