import { h } from "../dom.js";
import { gameName } from "../games/index.js";
import { state } from "../state.js";
import { group, nameButtons, note, opener, primary, tag } from "../widgets.js";
import { say } from "../words.js";
import { control } from "../writes.js";
import { asks } from "./join.js";

export function lobby(table, game) {
  const first = table.gameDraft("first", null);
  const chosen = table.player(first.value)?.id;
  const canStart = table.can("start");
  const firstChoice = nameButtons(
    "first",
    table.present,
    ({ id }) => first.set(id),
    ({ id }) => ({ "aria-pressed": id === chosen }),
  );
  return {
    name: "lobby",
    lead: h("p.eyebrow", gameName(table.game), " · ", state.code),
    title: say(canStart ? "phone.lobby.ready" : "phone.lobby.title"),
    body: [
      !canStart && note(say(table.shared_controls ? "phone.lobby.more" : "phone.lobby.wait")),
      h(
        "section.panel",
        h("h2", say("phone.lobby.players", { count: table.present.length })),
        roster(table),
      ),
      canStart && game.words && group("names", say(`${game.words}.first`), firstChoice),
      h(
        "div.row",
        asks(table).team && opener("edit-seat", say("phone.lobby.team")),
        opener("add-seat", say("phone.seat.add")),
      ),
      game.words && rules(game),
    ],
    dock:
      canStart &&
      primary("start", say("phone.control.start"), () => control("start", { first: chosen })),
  };
}

export const rules = (game) =>
  h(
    "section.panel",
    h("h2", say("phone.lobby.rules")),
    h(
      "ol.rules",
      [1, 2, 3].map((line) => h("li", say(`${game.words}.rule_${line}`))),
    ),
  );

function roster({ present, teams }) {
  const tags = (players) =>
    h(
      "ul.tags",
      players.map((player) => tag(player, player.child && h("small", say("phone.lobby.child")))),
    );
  const alone = present.filter(({ team }) => !teams.some(({ id }) => id === team));
  return [
    teams.map(({ id, name }) => [
      h("h3", h("bdi", name)),
      tags(present.filter(({ team }) => team === id)),
    ]),
    alone.length > 0 && [teams.length > 0 && h("h3", say("phone.lobby.no_team")), tags(alone)],
  ];
}
