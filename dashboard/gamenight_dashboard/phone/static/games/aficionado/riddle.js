// What everyone knows of the riddle in play, beyond its parts.
import { h } from "../../dom.js";
import { group, nameButtons, secondary } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";

const line = (look, key, values) =>
  h(`p.aside.${look}`, { "data-announce": true }, say(key, values));

export const hints = ({ board }) =>
  board.hints.map((text) => line("hint", "phone.aficionado.hint.given", { text }));

export const misses = (table) =>
  table.board.attempts
    .filter(({ correct }) => !correct)
    .map(({ player, text }) =>
      line("miss", `phone.aficionado.${text ? "missed_with" : "missed"}`, {
        name: table.nameOf(player),
        text,
      }),
    );

/** One tap for whoever called out the answer. */
export const award = (table) =>
  table.can("award") &&
  group(
    "names",
    say("phone.aficionado.award"),
    nameButtons(
      "award",
      table.present.filter(({ id }) => id !== table.board.reader),
      ({ id }) => move("award", { player: id }),
    ),
  );

export const giveUp = (table) =>
  table.can("give_up") &&
  secondary("give_up", say("phone.aficionado.give_up"), () => move("give_up"));
