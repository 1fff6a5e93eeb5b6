// What a guest asks of the night.
import { randomKey } from "../../../client/request.js";
import { guests, rememberGuest } from "../guests.js";
import { notify, sending, state, update } from "../state.js";
import { knows } from "../words.js";
import { refuse, send } from "../writes.js";
import { asGuest, openNight, showGuest } from "./connection.js";
import { keepNight, recallNight } from "./nights.js";

/** @typedef {import("../../../client/request.js").Reply} Reply */

/**
 * In the night's words, where a table's would mislead.
 * @param {Reply} reply
 * @param {(problem: object) => void} otherwise
 */
function refuseGuest(reply, otherwise) {
  const code = `night.${reply.error}`;
  if (!knows(`phone.error.${code}`)) refuse(reply, otherwise);
  else update({ warning: { code, field: reply.error === "name_taken" && "name" } });
}

/**
 * Makes this phone a guest. A join that had no reply is sent again first, whatever has been typed
 * since, for it may have made the guest already.
 * @param {string} name
 * @param {string} [token] An earlier night's.
 * @returns {Promise<void>}
 */
export async function arrive(name, token) {
  if (sending("arrive")) return;
  const { id } = state.night;
  const kept = recallNight(id);
  if (kept?.token) return openNight(id);
  const joining = kept?.joining ?? { key: randomKey(), name, token };
  const string = kept?.string ?? guests()[0]?.guest ?? randomKey();
  keepNight(id, { joining, string });
  const reply = await send({ kind: "arrive" }, "POST", `/nights/${id}/guests`, {
    key: joining.key,
    token: joining.token,
    body: { name: joining.name, guest: string },
  });
  if (!reply.error) {
    rememberGuest(name, string);
    keepNight(id, asGuest(reply.body.guest.id, reply.body.token));
  } else if (!reply.passing) keepNight(id, { joining: null });
  if (state.night?.id !== id) return update();
  const isStale = joining.name !== name;
  if (reply.error && isStale && !reply.passing) return arrive(name, token);
  if (reply.error) return refuseGuest(reply, (warning) => update({ warning }));
  openNight(id);
  if (isStale) await editGuest("rename", { name });
}

/** For someone other than the guest whom this phone has been. */
export function startAfresh() {
  keepNight(state.night.id, { string: randomKey(), joining: null, lost: null });
  update({ door: state.door && { ...state.door, known: null }, edits: { name: "" } });
  if (!state.door) openNight(state.night.id);
}

/**
 * Resolves to whether it was accepted.
 * @param {string} kind
 * @param {{name?: string, resting?: boolean}} body
 */
export async function editGuest(kind, body) {
  if (sending(kind)) return false;
  const { id, guest, token } = state.night;
  const reply = await send({ kind }, "PATCH", `/nights/${id}/guests/${guest}`, { token, body });
  if (state.night?.id === id) {
    if (reply.error) refuseGuest(reply, notify);
    else showGuest(reply.body);
  }
  update();
  return !reply.error;
}
