// The race, the last riddle's result, and its correction.
import { crowd } from "../../audience/crowd.js";
import { h } from "../../dom.js";
import {
  deckText,
  group,
  nameButtons,
  note,
  seatColour,
  secondary,
  thenClose,
} from "../../widgets.js";
import { listed, say } from "../../words.js";
import { control } from "../../writes.js";

const keepsPoints = ({ options }) => options.target !== null;

/** Whether a line of the scores, or of `locked_out`, is this player's or their team's. */
export const standsFor = (id, player) => id === player?.id || id === player?.team;

/** A player's team, or else the player. */
export const campName = ({ player, nameOf }, id) => nameOf(player(id).team ?? id);

const leftMark = (table, id) => table.hasLeft(id) && [" ", h("small", say("phone.left"))];

const ranked = ({ board }) => [...board.scores].sort((one, other) => other.points - one.points);

export function scores(table) {
  const { target } = table.options;
  const line = ({ id, name, points }) => {
    const member = table.present.find((player) => standsFor(id, player));
    const look = {
      key: id,
      class: member ? standsFor(id, table.me) && "mine" : "left",
      ...(member && seatColour(member)),
    };
    return h(
      "li",
      { ...look, "--filled": `${Math.min(100, (100 * points) / target)}%` },
      h("span", h("bdi", name), leftMark(table, id)),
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
  const finder = winner.team ?? winner.player;
  if (!standsFor(finder, me)) return say("phone.aficionado.found", { name: nameOf(finder) });
  return say(winner.team ? "phone.aficionado.team_found" : "phone.aficionado.you_found");
}

/** A reveal may take no time at all, so its result stays below the next riddle. */
export function lastRiddle(table) {
  const text = table.board.last?.solution;
  const values = text && { outcome: outcomeOfLast(table), text: deckText("bdi", table, text) };
  return text && h("p.aside.last", { "data-announce": true }, say("phone.aficionado.last", values));
}

export function riddleResult(table) {
  const { last } = table.board;
  const typed = last.winner?.team && last.attempts.find(({ correct, text }) => correct && text);
  const name = typed && table.nameOf(typed.typed_by ?? typed.player);
  return (
    last.solution && [
      h("div", { "data-announce": true }, solution(table, last.solution)),
      typed && note(say("phone.aficionado.typed", { name })),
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
          ({ id }) => ({ "aria-pressed": id === winner?.player, sends: "overrule_winner" }),
        ),
        secondary("overrule-nobody", say("phone.aficionado.nobody"), () => correct(null), {
          "aria-pressed": !winner,
          sends: "overrule_winner",
        }),
      ]),
    ],
  };
}

/** The winners, or in a game that was stopped, everyone on the top score. */
function leaders(table) {
  const { outcome, winners } = table.result;
  const count = ranked(table)[0]?.points;
  const stopped = outcome === "stopped";
  const top = table.board.scores.filter(({ points }) => points > 0 && points === count);
  const ids = stopped ? top.map(({ id }) => id) : winners;
  const named = (id) => [h("bdi", table.nameOf(id)), leftMark(table, id)];
  const caption = ids.length > 1 ? "phone.aficionado.tie" : stopped && "phone.aficionado.ahead";
  return (
    ids.length > 0 && [
      caption && h("p.note", { "data-announce": true }, say(caption, { count })),
      h("p.winners", { "data-announce": true }, listed(ids, named)),
    ]
  );
}

function summary(table) {
  // A game may have been stopped in a later riddle than the last that was settled.
  const text = table.result.outcome !== "stopped" && table.board.last?.solution;
  return [leaders(table), scores(table), text && [solution(table, text), crowd(table)]];
}

/** The part of a game's panels that keeps the score. */
export const scoring = {
  asks: ({ teams }) => ({ team: teams }),
  overrules: "overrule_winner",
  sheets: { overrule: (table) => overrule(table) },
  standing,
  scores,
  summary,
};
