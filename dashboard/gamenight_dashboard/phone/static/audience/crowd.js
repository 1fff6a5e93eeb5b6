// How the audience answered the last turn, for its members and for the players.
import { h } from "../dom.js";
import { note } from "../widgets.js";
import { say } from "../words.js";

/**
 * @param {import("../games/contract.js").ShownTable} table
 * @param {(last: any) => unknown} [detail] What the game adds.
 * @returns {unknown}
 */
export function crowd({ room, board }, detail) {
  const last = room?.last;
  if (!last?.answers || last.turn !== board.last?.turn) return null;
  const own = last.you?.right ?? null;
  return h(
    "section.panel.crowd",
    { "data-right": own === null ? null : `${own}` },
    own !== null &&
      h(
        "strong",
        { "data-announce": true },
        say(own ? "phone.audience.right" : "phone.audience.wrong"),
      ),
    note(say("phone.audience.crowd", { right: last.right, answers: last.answers })),
    detail?.(last),
  );
}
