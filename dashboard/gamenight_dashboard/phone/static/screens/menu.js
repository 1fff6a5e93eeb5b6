import { h } from "../dom.js";
import { isGuestInPlay } from "../night/nights.js";
import { restButton, restingNote } from "../night/parts.js";
import { prefer, state } from "../state.js";
import { isUnderWay } from "../table.js";
import { group, note, opener, tickBox } from "../widgets.js";
import { say } from "../words.js";
import { controlButtons } from "./controls.js";
import { editable } from "./join.js";
import { languageChoice } from "./languages.js";
import { rules } from "./lobby.js";
import { standInButtons } from "./stand-ins.js";

const sound = () => ({ value: !state.muted, set: (on) => prefer({ muted: !on }) });

export function menu(table, game) {
  const controls = controlButtons(table, game);
  return {
    name: "menu",
    title: say("phone.menu.title"),
    body: [
      controls.length > 0 && group("pairs", say("phone.menu.table"), controls),
      isUnderWay(table) && standInButtons(table),
      group("pairs", say("phone.menu.phone"), [
        opener("add-seat", say("phone.seat.add")),
        editable(table) && opener("edit-seat", say("phone.seat.edit")),
        isGuestInPlay() && opener("rename", say("phone.night.rename")),
        table.me && opener("leave", say("phone.leave.go")),
      ]),
      isGuestInPlay() && isUnderWay(table) && !state.me.finished && sittingOut(),
      tickBox("sound", say("phone.menu.sound"), sound()),
      note(say("phone.menu.code", { code: state.code })),
      languageChoice(),
      rules(table),
    ],
  };
}

const sittingOut = () =>
  h("div.panel", restButton("next"), note(say("phone.night.plays_on")), restingNote());
