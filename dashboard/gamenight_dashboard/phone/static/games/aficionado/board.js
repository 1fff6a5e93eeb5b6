// The race, the last riddle's result, and its correction.
import { h } from "../../dom.js";
import { deckText, group, nameButtons, seatColour, secondary, thenClose } from "../../widgets.js";
import { listed, say } from "../../words.js";
import { control } from "../../writes.js";

const keepsPoints = ({ options }) => options.target !== null;

/** Whether a line of the scores, or of `locked_out`, is this player's or their team's. */
export const standsFor = (id, player) => id === player?.id || id === player?.team;

const ranked = ({ board }) => [...board.scores].sort((one, other) => other.points - one.points);

export function scores(table) {
  const { target } = table.options;
  const line = ({ id, name, points }) => {
    const member = table.players.find((player) => standsFor(id, player));
    const look = {
      key: id,
      class: standsFor(id, table.me) && "mine",
      ...(member && seatColour(member)),
    };
    return h(
      "li",
      { ...look, "--filled": `${Math.min(100, (100 * points) / target)}%` },
      h("bdi", name),
      " ",
      h("b", points),
    );
  };
  return keepsPoints(table) && h("ol.scores", ranked(table).map(line));
}

function standing(table) {
  const mine = table.board.scores.find(({ id }) => standsFor(id, table.me));
  if (!keepsPoints(table) || !mine) return null;
  return h(
    "p.eyebrow",
    say(`phone.aficionado.${table.me.team ? "team_score" : "score"}`, {
      name: mine.name,
      count: mine.points,
      target: table.options.target,
    }),
  );
}

/** The parts read so far, each in its place. */
export const parts = (table, texts, look = () => {}) =>
  h(
    "ol.parts",
    [0, 1, 2].map((index) =>
      deckText("li", table, texts[index] ?? "…", {
        "data-announce": !!texts[index],
        class: look(index),
      }),
    ),
  );

export const solution = (table, text, label = say("phone.aficionado.solution")) =>
  h("div.solution", h("small", label), " ", deckText("strong", table, text));

export function outcomeOfLast({ board, me, nameOf }) {
  const { winner } = board.last;
  if (!winner) return say("phone.aficionado.not_found");
  if (winner.player === me?.id) return say("phone.aficionado.you_found");
  return say("phone.aficionado.found", { name: nameOf(winner.player) });
}

export function riddleResult(table) {
  const { last } = table.board;
  return (
    last.solution && [
      h("div", { "data-announce": true }, solution(table, last.solution)),
      parts(table, last.parts),
    ]
  );
}

/** `fields` go into the control, beside the winner and the turn. */
export function overrule(table, fields = {}) {
  if (!table.can("overrule_winner")) return null;
  const { turn, reader, winner, solution: text } = table.board.last;
  const correct = (player) =>
    thenClose(() => control("overrule_winner", { player, turn, ...fields }))();
  const candidates = table.present.filter(({ id }) => id !== reader);
  return {
    name: `overrule ${turn}`,
    title: say("phone.control.overrule"),
    body: [
      text && solution(table, text),
      group("names", say("phone.aficionado.overrule"), [
        nameButtons(
          "overrule",
          candidates,
          ({ id }) => correct(id),
          ({ id }) => ({ "aria-pressed": id === winner?.player }),
        ),
        secondary("overrule-nobody", say("phone.aficionado.nobody"), () => correct(null), {
          "aria-pressed": !winner,
        }),
      ]),
    ],
  };
}

function summary(table) {
  const { winners } = table.result;
  return [
    winners.length > 0 &&
      h("p.winners", { "data-announce": true }, listed(winners.map(table.nameOf))),
    scores(table),
    table.board.last?.solution && solution(table, table.board.last.solution),
  ];
}

/** The part of a game's panels that keeps the score. */
export const scoring = {
  asks: ({ teams }) => ({ team: teams }),
  overrules: "overrule_winner",
  sheets: { overrule: (table) => overrule(table) },
  standing,
  summary,
};
