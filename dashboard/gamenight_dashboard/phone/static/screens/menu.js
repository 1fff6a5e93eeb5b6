import { h } from "../dom.js";
import { keep } from "../memory.js";
import { LANGUAGES } from "../page.js";
import { state, update } from "../state.js";
import { button, group, note, opener, tickBox } from "../widgets.js";
import { say } from "../words.js";
import { controlButtons } from "./controls.js";
import { rules } from "./lobby.js";

function prefer(choice) {
  keep(choice);
  update(choice);
}

const sound = () => ({ value: !state.muted, set: (on) => prefer({ muted: !on }) });

export function menu(table, game) {
  const controls = controlButtons(table, game);
  return {
    name: "menu",
    title: say("phone.menu.title"),
    body: [
      controls.length > 0 && group("pairs", say("phone.menu.table"), controls),
      group("pairs", say("phone.menu.phone"), [
        opener("add-seat", say("phone.seat.add")),
        table.me && [
          opener("edit-seat", say("phone.seat.edit")),
          opener("leave", say("phone.leave.go")),
        ],
      ]),
      tickBox("sound", say("phone.menu.sound"), sound()),
      note(say("phone.menu.code", { code: state.code })),
      languageChoice(),
      game.words && rules(game),
    ],
  };
}

export function languageChoice() {
  const choice = ([tag, { name }]) =>
    button("language", name, () => prefer({ language: tag }), {
      key: tag,
      look: "link",
      lang: tag,
      "aria-pressed": tag === document.documentElement.lang,
    });
  return h("div.languages", Object.entries(LANGUAGES).map(choice));
}
