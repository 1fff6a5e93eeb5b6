// Picks the screen. A screen has a `name` and a `title` that says what to do now, and may have:
//   lead, body   what stands above and below the title
//   dock         the buttons that stay under the thumb
//   tone         "good", "bad" or "go", which lights it up
//   urgent       the table is waiting for this player
//   sudden       it takes no tap for its first moment
import { h } from "../dom.js";
import { gameOf, isAwaited } from "../games/index.js";
import { isCovered } from "../secrecy.js";
import { state } from "../state.js";
import { dots, listedNames, note } from "../widgets.js";
import { say } from "../words.js";
import { audienceScreen } from "./audience.js";
import { codeScreen } from "./code.js";
import { CONTROL_SHEETS, full, isFull } from "./controls.js";
import { doorScreen, lostScreen } from "./door.js";
import { ending } from "./ending.js";
import { joinScreen, whyNoSeat } from "./join.js";
import { lobby, rules } from "./lobby.js";
import { menu } from "./menu.js";
import { betweenTables, finalRank, renameSheet } from "./night.js";
import { paused } from "./paused.js";
import { cover, SEAT_SHEETS } from "./seats.js";
import { rulesSheet } from "./setup.js";
import { trialScreen } from "./trial.js";

const SHEETS = { menu, rename: renameSheet, rules: rulesSheet, ...SEAT_SHEETS, ...CONTROL_SHEETS };

const loading = () => ({ name: "loading", title: say("phone.loading"), body: dots() });

export function currentScreen(table) {
  const { night, me, door } = state;
  if (state.trial) return trialScreen();
  const isIdle = !state.code || (!state.scanned && ["lobby", "finished"].includes(table?.status));
  if (me?.finished && isIdle) return withRename(finalRank());
  if (state.code) return atTable(table);
  if (!night) return codeScreen();
  if (night.lost) return lostScreen();
  if (me) return me.table && me.table !== state.elsewhere ? loading() : withRename(betweenTables());
  return door ? doorScreen() : loading();
}

function withRename(screen) {
  if (state.sheet === "rename") return { ...renameSheet(), over: screen };
  state.sheet = null;
  return screen;
}

function atTable(table) {
  if (table && !state.token) {
    const maySitHere = state.night && (!state.me || state.me.table === table.id);
    if (maySitHere && state.elsewhere !== table.id) return loading();
    if (!state.watching) return joinScreen(table);
    return state.member ? audienceScreen(table) : loading();
  }
  // A phone is put down, or handed on, in a pause.
  if (table?.status === "paused") state.shown = null;
  if (table && isCovered(table)) {
    state.sheet = null;
    return cover(table);
  }
  if (!table?.you) return loading();
  const game = gameOf(table);
  const usual = { lobby, paused, finished: ending }[table.status] ?? playing;
  const screen = { ...(isFull(table) ? full : usual)(table, game), seated: true };
  // A sheet returns nothing once the game has made it pointless.
  const sheet = { ...SHEETS, ...game.sheets }[state.sheet]?.(table, game);
  if (sheet) return { ...sheet, seated: true, over: screen };
  state.sheet = null;
  return screen;
}

function playing(table, game) {
  const phase = game.phases[table.phase];
  const lead = game.standing?.(table);
  if (table.me?.state === "waiting")
    return { lead, name: "late", title: say("phone.late.title"), body: game.meanwhile?.(table) };
  const unknown = { name: "unknown", title: say("phone.watch_tv") };
  const screen = { lead, ...(phase?.(table) ?? unknown) };
  const lost = table.held
    .map((player) => game.lost?.(table, player))
    .map((words) => words && h("p.lost-move", { "data-announce": true }, words));
  return { ...screen, lead: [screen.lead, lost], body: [screen.body, away(table), alone(table)] };
}

/** Those whom the table is waiting for, and whose phones it has lost. */
function away(table) {
  const isHere = ({ id }) =>
    !table.room || table.room.connected.includes(id) || table.held.some((own) => own.id === id);
  const players = table.present.filter((player) => isAwaited(table, player) && !isHere(player));
  const values = { names: listedNames(players), count: players.length };
  return players.length > 0 && h("p.note.away", say("phone.away", values));
}

/** Someone who plays alone may have seen no lobby, and no TV. */
const alone = (table) =>
  table.present.every((player) => player.bot || player === table.me) &&
  h(
    "div.stack.alone",
    table.turn === 1 && rules(table),
    !whyNoSeat(table) && note(say("phone.menu.code", { code: state.code })),
  );
