// The teams that a seat may join.
import { h } from "../dom.js";
import { folded } from "../guests.js";
import { LARGEST_TEAM } from "../page.js";
import { button, field, group, note } from "../widgets.js";
import { say } from "../words.js";

/**
 * @typedef {{id: string, name: string}} Team
 * @typedef {{value: string, set: (name: string) => void}} Chosen
 */

/**
 * @param {import("../games/contract.js").ShownTable} table
 * @param {import("../games/contract.js").Player} [mover] Left out for a new seat.
 * @returns {{allows: (name: string) => boolean, draw: (chosen: Chosen) => unknown}}
 */
export function teamChoice(table, mover) {
  /** @type {Team[]} */
  const teams = table.teams;
  /** @param {Team} team */
  const size = ({ id }) => table.present.filter(({ team }) => team === id).length;
  // A team that everyone has left is worth joining only if the game needs it.
  const manned = teams.filter(size);
  const open = (manned.length < 2 ? teams : manned).filter(
    (team) => size(team) < LARGEST_TEAM || team.id === mover?.team,
  );
  // A late guest who typed a name would be alone in a new team, after the least slip.
  const typed = table.status === "lobby" || !!mover || !open.length;
  /** @type {(some: Team[], name: string) => boolean} */
  const has = (some, name) => some.some((team) => folded(team.name) === folded(name));
  /** @type {(chosen: Chosen) => (team: Team) => unknown} */
  const choice =
    (chosen) =>
    ({ id, name }) =>
      button("team", h("bdi", name), () => chosen.set(name), {
        key: id,
        "aria-pressed": chosen.value === name,
      });
  return {
    allows: (name) => has(open, name) || (typed && !has(manned, name)),
    draw: (chosen) => [
      open.length > 0
        ? group("names", say("phone.join.teams"), open.map(choice(chosen)))
        : teams.length > 0 && note(say("phone.join.teams_full")),
      typed && field("team_name", say("phone.join.team"), chosen),
    ],
  };
}
