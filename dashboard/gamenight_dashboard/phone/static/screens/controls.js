// The table's controls. Each shows only while `actions` holds it.
import { h } from "../dom.js";
import { gameName, gameOf } from "../games/index.js";
import { notify } from "../state.js";
import { tableOf } from "../table.js";
import { button, danger, note, opener, secondary, thenClose } from "../widgets.js";
import { say } from "../words.js";
import { control, editLobby } from "../writes.js";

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

function undoButton(table) {
  async function undo() {
    const view = await control("undo", { version: table.version });
    if (view) notify({ news: gameOf(table).undone?.(table, tableOf(view)) ?? say("phone.undone") });
    return view;
  }
  return secondary("undo", say("phone.control.undo"), thenClose(undo), { off: !table.can("undo") });
}

/** The dock's last row. Undo keeps its place on every screen, since it is tapped again and again. */
export function undoRow(table, ...others) {
  const { mayControl } = table;
  const kept = table.can("undo") || (mayControl && gameOf(table).undone);
  const buttons = [kept && undoButton(table), ...others].filter(Boolean);
  return [
    !mayControl && table.controls.includes("undo") && note(say("phone.host_undoes")),
    buttons.length > 0 && h("div.row", buttons),
  ];
}

export const controlButtons = (table, game) =>
  [
    ...["pause", "resume", "extend", "skip", "lock", "unlock"].map((type) =>
      controlButton(table, type),
    ),
    table.can("undo") && undoButton(table),
    overruleButton(table, game),
    table.can("end") && opener("end", say("phone.control.end")),
  ].filter(Boolean);

// Only a session at its limit can be neither locked nor unlocked before its end.
export const isFull = ({ result, controls }) => !result && !/lock/.test(controls);

export const full = (table, game) => ({
  name: "full",
  lead: table.board && game.standing?.(table),
  title: say("status.full"),
  body: note(say("error.session_full")),
  dock: table.can("end") && opener("end", say("phone.control.end")),
});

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

export const maySetUp = ({ status, mayControl }) => status === "lobby" && mayControl;

const maySwitch = (table) =>
  table.other_games.length > 0 && (maySetUp(table) || table.can("rematch"));

export const otherGameButton = (table) =>
  maySwitch(table) && opener("other-game", say("phone.control.other_game"));

function otherGame(table) {
  const [action, send] = maySetUp(table) ? ["switch-game", editLobby] : ["rematch", control];
  const choice = (game) =>
    button(
      action,
      [h("strong", gameName(game)), h("span", say(`game.${game}.tagline`))],
      thenClose(() => send(action, { game })),
      {
        key: game,
        look: "button tile",
        "data-game": game,
      },
    );
  return (
    maySwitch(table) && {
      name: "other-game",
      title: say("phone.control.other_game"),
      body: table.other_games.map(choice),
    }
  );
}

export const CONTROL_SHEETS = { end, "other-game": otherGame };
