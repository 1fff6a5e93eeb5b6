// What everyone knows of the riddle in play, beyond its parts.
import { h } from "../../dom.js";
import { deckText, group, nameButtons, secondary } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { standsFor } from "./board.js";

const line = (look, key, values) =>
  h(`p.aside.${look}`, { "data-announce": true }, say(key, values));

export const hints = (table) =>
  table.board.hints.map((text) =>
    line("hint", "phone.aficionado.hint.given", { text: deckText("bdi", table, text) }),
  );

export const misses = (table, attempts = table.board.attempts) =>
  attempts
    .filter(({ correct }) => !correct)
    .map(({ player, text, typed_by: typist }) =>
      line("miss", `phone.aficionado.${text ? "missed_with" : "missed"}`, {
        name: table.nameOf(typist ?? player),
        text,
      }),
    );

/** A pass locks a player out too, but leaves no attempt. */
function outMark(table, player) {
  const { locked_out: out = [], attempts } = table.board;
  const camp = out.find((id) => standsFor(id, player));
  if (!camp) return null;
  const missed = attempts.some((tried) => standsFor(camp, table.player(tried.player)));
  return say(missed ? "phone.aficionado.mark.out" : "phone.aficionado.mark.passed");
}

/** One tap for whoever called out the answer. */
export const award = (table, players = table.present.filter(({ id }) => id !== table.me.id)) =>
  table.can("award") &&
  group(
    "names",
    say(`phone.aficionado.${table.options.answers === "typed" ? "award_typed" : "award"}`),
    nameButtons(
      "award",
      players,
      ({ id }) => move("award", { player: id }),
      (player) => ({ mark: outMark(table, player), off: player.id === table.board.reader }),
    ),
  );

export const giveUp = (table) =>
  table.can("give_up") &&
  secondary("give_up", say("phone.aficionado.give_up"), () => move("give_up"));
