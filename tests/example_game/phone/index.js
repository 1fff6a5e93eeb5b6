// Top Dog: vote for someone else.
import { h } from "../../dom.js";
import { group, nameButtons, note } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";

/**
 * @typedef {import("../contract.js").ShownTable} ShownTable
 * @typedef {import("../contract.js").Player} Player
 */

/** @param {ShownTable} table */
const scores = ({ present, board, options }) =>
  present.map(({ id, name }) => note(h("bdi", name), ` ${board.bones[id]} / ${options.bones}`));

/** @param {ShownTable} table */
function voting(table) {
  const chosen = table.board.votes[table.me.id];
  const buttons = nameButtons(
    "vote",
    table.present.filter(({ id }) => id !== table.me.id),
    (/** @type {Player} */ { id }) => move("vote", { candidate: id }),
    (/** @type {Player} */ { id }) => ({ "aria-pressed": id === chosen }),
  );
  return {
    name: `voting ${table.turn}`,
    title: say("phone.top-dog.question"),
    urgent: !chosen,
    body: [group("names", say("phone.top-dog.pick"), buttons), scores(table)],
  };
}

/** @type {import("../contract.js").Game} */
export default { words: "phone.top-dog", phases: { voting }, summary: scores };
