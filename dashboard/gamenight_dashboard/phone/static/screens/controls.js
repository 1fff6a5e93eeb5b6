// The table's controls. Each shows only while `actions` holds it.
import { h } from "../dom.js";
import { gameName } from "../games/index.js";
import { button, danger, note, opener, secondary, thenClose } from "../widgets.js";
import { say } from "../words.js";
import { control } from "../writes.js";

const EXTRA_SECONDS = 30;

export function controlButton(table, type, options) {
  const { wait } = table;
  const fields = { skip: { wait }, extend: { wait, seconds: EXTRA_SECONDS } }[type];
  const label = say(`phone.control.${type}`, { seconds: EXTRA_SECONDS });
  return (
    table.can(type) &&
    secondary(
      type,
      label,
      thenClose(() => control(type, fields)),
      options,
    )
  );
}

export const overruleButton = (table, game) =>
  table.can(game.overrules) && opener("overrule", say("phone.control.overrule"));

export const controlButtons = (table, game) =>
  [
    ...["pause", "resume", "extend", "skip", "lock", "unlock"].map((type) =>
      controlButton(table, type),
    ),
    overruleButton(table, game),
    table.can("end") && opener("end", say("phone.control.end")),
  ].filter(Boolean);

const end = (table) =>
  table.can("end") && {
    name: "end",
    title: say("phone.end.title"),
    body: note(say("phone.end.note")),
    dock: danger(
      "end",
      say("phone.control.end"),
      thenClose(() => control("end")),
    ),
  };

function otherGame(table) {
  const choice = (game) =>
    button(
      "rematch",
      [h("strong", gameName(game)), h("span", say(`game.${game}.tagline`))],
      () => control("rematch", { game }),
      {
        key: game,
        look: "button tile",
        "data-game": game,
      },
    );
  const others = table.other_games ?? [];
  return (
    table.can("rematch") && {
      name: "other-game",
      title: say("phone.control.other_game"),
      body: others.map(choice),
    }
  );
}

export const CONTROL_SHEETS = { end, "other-game": otherGame };
