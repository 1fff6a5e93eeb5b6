// The screens of a phone that plays along, and the way in and out.
import { tally } from "../audience/tally.js";
import { h } from "../dom.js";
import { gameName, gameOf } from "../games/index.js";
import { state, update } from "../state.js";
import { dots, note, secondary } from "../widgets.js";
import { say } from "../words.js";
import { outcome } from "./ending.js";
import { otherCodeLink, whyNoSeat } from "./join.js";
import { languageChoice } from "./languages.js";
import { rules, tags } from "./lobby.js";
import { pauseReason } from "./paused.js";

/**
 * @typedef {import("../games/contract.js").ShownTable} ShownTable
 * @typedef {import("../games/contract.js").Screen} Screen
 * @typedef {import("../games/contract.js").Game} Game
 */

/** @type {Record<string, (table: ShownTable, game: Game) => Screen>} */
const BY_STATUS = {
  lobby: (table) => ({
    name: "lobby",
    title: say("phone.audience.lobby", { game: gameName(table.game) }),
    body: [dots(), tags(table.present), rules(table)],
  }),
  playing: (table, game) =>
    game.audience?.(table) ?? {
      name: "follow",
      title: say("phone.audience.follow"),
      body: [game.scores?.(table), game.meanwhile?.(table)],
    },
  paused: (table, game) => ({
    name: "paused",
    title: say("status.paused"),
    body: [pauseReason(table), game.scores?.(table)],
  }),
  finished: (table, game) => ({
    name: "finished",
    title: outcome(table),
    body: [game.summary?.(table), note(say("phone.audience.stay"))],
  }),
};

/**
 * @param {ShownTable} table
 * @returns {Screen}
 */
export function audienceScreen(table) {
  const game = gameOf(table);
  const screen = BY_STATUS[table.status](table, game);
  const own = tally();
  const maySit = !state.watchLink && table.status !== "finished" && !whyNoSeat(table);
  const sit =
    maySit && secondary("sit", say("phone.audience.sit"), () => update({ watching: false }));
  const inPlay = table.status === "playing";
  return {
    ...screen,
    name: `${screen.name} audience`,
    lead: [
      h(
        "p.eyebrow.own-tally",
        say(own.answers ? "phone.audience.tally" : "phone.audience.member", own),
      ),
      inPlay && game.standing?.(table),
    ],
    // No way out stands between a question and the field for its answer.
    body: [screen.body, inPlay && sit, !screen.dock && [languageChoice(), otherCodeLink()]],
    dock: inPlay ? screen.dock : sit,
  };
}
