// A member's answers. The API shows none before the turn is settled, so the phone keeps its own.
import { connect } from "../session.js";
import { notify, state, update } from "../state.js";
import { send } from "../writes.js";

/** @typedef {import("../games/contract.js").ShownTable} ShownTable */

/**
 * A member can only be too late for a phase. Whether their place is lost is for the stream to say.
 * @type {Record<string, string>}
 */
const MEANS = { wrong_phase: "stale_turn", unauthorized: "unknown", not_found: "unknown" };

/** @type {(table: ShownTable) => {value: any, set: (fields: object) => void}} */
export const givenAnswer = (table) => table.turnDraft("given", null);

/**
 * @param {ShownTable} table
 * @param {object} fields
 */
export async function answerAlong(table, fields) {
  const { code, member } = state;
  const options = { token: member.token, body: { turn: table.turn, ...fields } };
  const path = `/sessions/${table.id}/audience/answers`;
  const { error } = await send({ kind: "answer" }, "POST", path, options);
  if (code !== state.code) return update();
  if (!error) return givenAnswer(table).set(fields);
  notify({ code: MEANS[error] ?? error });
  connect();
}
