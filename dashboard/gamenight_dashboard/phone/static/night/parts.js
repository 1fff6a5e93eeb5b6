// What a night adds to any screen.
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { isUnderWay } from "../table.js";
import { button, listedNames, note, secondary } from "../widgets.js";
import { plain, say } from "../words.js";
import { minutesLeft } from "./clock.js";
import { keepNight } from "./nights.js";
import { editGuest } from "./writes.js";

/** @typedef {import("../games/contract.js").ShownTable} ShownTable */

/** @type {(table: ShownTable) => string} */
const tableName = ({ name, code }) => name ?? code;

/** @param {ShownTable} table */
export function directions(table) {
  const others = table.present.filter(({ id }) => !table.held.some((held) => held.id === id));
  const place = h("bdi.place", tableName(table));
  return others.length
    ? say("phone.night.go_with", { table: place, names: listedNames(others) })
    : say("phone.night.go", { table: place });
}

/** @param {ShownTable | null} table */
export function nightBar(table) {
  if (!state.me) return null;
  const { round, finished } = state.me;
  const minutes = finished ? null : minutesLeft();
  const clock = minutes
    ? say("phone.night.minutes", { count: minutes })
    : say("phone.night.time_up");
  return h(
    "p.night-bar",
    h("bdi", table ? tableName(table) : state.me.night_name),
    round && !finished && h("span", say("phone.night.round", { number: round.number })),
    minutes !== null && h("span.round-clock", clock),
  );
}

/**
 * What the guest is to read and then dismiss, each as its name, its words and its dismissal.
 * @param {ShownTable | null} table
 * @returns {{name: string, words: unknown, dismiss: () => void}[]}
 */
export function bulletins(table) {
  const text = state.me?.announcement;
  return [
    text &&
      text !== state.night.dismissed && {
        name: `announcement ${text}`,
        words: say("phone.night.announcement", { text }),
        dismiss: () => keepNight(state.night.id, { dismissed: text }),
      },
    state.me &&
      state.newcomer &&
      table &&
      isUnderWay(table) && {
        name: "directions",
        words: directions(table),
        dismiss: () => update({ newcomer: false }),
      },
  ].filter(Boolean);
}

/** @param {ReturnType<typeof bulletins>[number]} bulletin */
export const banner = ({ name, words, dismiss }) =>
  h(
    `div.banner.${name.split(" ")[0]}`,
    { key: name },
    h("p", { "data-announce": true }, words),
    button("dismiss", "×", dismiss, {
      look: "dismiss",
      "aria-label": plain("phone.night.dismiss"),
    }),
  );

/**
 * One button, in one place, for going and for coming back.
 * @param {"this" | "next"} round
 */
export function restButton(round) {
  const { resting, finished } = state.me;
  const label = say(resting ? "phone.night.come_back" : `phone.night.sit_out_${round}`);
  const action = resting ? "come-back" : "sit-out";
  return (
    !finished &&
    secondary(action, label, () => editGuest("rest", { resting: !resting }), {
      key: "rest",
      sends: "rest",
      look: resting ? "button primary" : "button",
    })
  );
}

/** @returns {unknown} */
export const restingNote = () =>
  state.me.resting && h("p.note", { "data-announce": true }, say("phone.night.resting_note"));

/**
 * Until somebody scores, all tie for a first place that is nobody's.
 * @type {(standing: any) => boolean}
 */
export const isRanked = (standing) =>
  !!standing && (standing.rank > 1 || standing.wins + standing.points > 0);

/** @type {(name: string, standing: any) => unknown} */
const rank = (name, standing) =>
  isRanked(standing) &&
  h(
    `section.panel.rank.${name}`,
    h("h2", say(`phone.night.${name}`)),
    h("strong", say("phone.night.rank", { rank: standing.rank })),
    note(
      ["wins", "points", "games"]
        .map((unit) => plain(`phone.night.${unit}`, { count: standing[unit] }).replace(" ", "\xa0"))
        .join(" · "),
    ),
  );

/** @returns {unknown} */
export function ranks() {
  const { standing, league_standing: league } = state.me;
  const panels = [rank("tonight", standing), rank("league", league)];
  return panels.some(Boolean) && h("div.row", panels);
}
