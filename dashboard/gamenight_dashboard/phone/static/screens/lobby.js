import { h } from "../dom.js";
import { asks, gameName, wordsOf } from "../games/index.js";
import { isGuestInPlay } from "../night/nights.js";
import { directions, restButton, restingNote } from "../night/parts.js";
import { state } from "../state.js";
import { nameButtons, note, opener, primary, seatColour } from "../widgets.js";
import { knows, say } from "../words.js";
import { control } from "../writes.js";
import { maySetUp } from "./controls.js";
import { setup } from "./setup.js";
import { standInButtons, standInOffer } from "./stand-ins.js";

export function lobby(table) {
  const first = table.gameDraft("first", null);
  const chosen = table.player(first.value)?.id;
  const canStart = table.can("start");
  const question = `${wordsOf(table)}.first`;
  const picking = canStart && knows(question);
  const firstChoice = (players) =>
    h(
      "div.choices",
      nameButtons(
        "first",
        players,
        ({ id }) => first.set(id),
        ({ id }) => ({ "aria-pressed": id === chosen }),
      ),
    );
  const isGuest = isGuestInPlay() && table.me;
  return {
    name: "lobby",
    urgent: !!isGuest,
    lead: h("p.eyebrow", gameName(table.game), " · ", state.code),
    title: isGuest ? directions(table) : say(canStart ? "phone.lobby.ready" : "phone.lobby.title"),
    body: [
      !canStart && note(say(awaited(table))),
      isGuest && restingNote(),
      h(
        "section.panel.names",
        h(
          "h2",
          picking ? say(question) : say("phone.lobby.players", { count: table.present.length }),
        ),
        byTeam(table, picking ? firstChoice : tags),
      ),
      h(
        "div.row",
        table.me && asks(table).team && opener("edit-seat", say("phone.lobby.team")),
        !state.me?.round && opener("add-seat", say("phone.seat.add")),
      ),
      standInButtons(table),
      setup(table),
      rules(table),
    ],
    dock: [
      standInOffer(table),
      canStart &&
        primary("start", say("phone.control.start"), () => control("start", { first: chosen })),
      isGuest && state.me.round && restButton("this"),
    ],
  };
}

function awaited(table) {
  if (!maySetUp(table)) return "phone.lobby.wait";
  const refusal = `error.${table.start_refusal}`;
  return knows(refusal) ? refusal : "phone.lobby.more";
}

export const rules = (table) =>
  wordsOf(table) &&
  h(
    "section.panel",
    h("h2", say("phone.lobby.rules")),
    h(
      "ol.rules",
      [1, 2, 3].map((line) => h("li", say(`${wordsOf(table)}.rule_${line}`))),
    ),
  );

const tag = (player) =>
  h(
    "li.tag",
    { key: player.id, ...seatColour(player) },
    h("bdi", player.name),
    player.child && h("small", " ", say("phone.lobby.child")),
    player.bot && h("small", " ", say("seat.bot")),
  );

export const tags = (players) => h("ul.tags", players.map(tag));

function byTeam({ present, teams }, show) {
  const alone = present.filter(({ team }) => !team);
  return [
    teams.map(({ id, name }) => [
      h("h3", h("bdi", name)),
      show(present.filter(({ team }) => team === id)),
    ]),
    alone.length > 0 && [teams.length > 0 && h("h3", say("phone.lobby.no_team")), show(alone)],
  ];
}
