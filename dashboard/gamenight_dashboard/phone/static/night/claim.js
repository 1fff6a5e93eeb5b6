// Makes a guest of a phone that came by a table's own code, so that it follows the rounds.
import { randomKey, request } from "../../../client/request.js";
import { API } from "../page.js";
import { update } from "../state.js";
import { asGuest } from "./connection.js";
import { isGuestOf, keepNight, recallNight } from "./nights.js";

let isClaiming = false;

/**
 * The claim is kept before it is sent, so that it outlives a reload.
 * @param {string} id The night's.
 * @param {string} name
 * @param {string} string The `guest` that the seat was taken with.
 */
export function planClaim(id, name, string) {
  const kept = recallNight(id);
  if (kept && (isGuestOf(kept) || kept.joining)) return;
  keepNight(id, { joining: { key: randomKey(), name }, string, byTable: true });
}

/**
 * Says nothing of a refusal, since the seat plays on all the same.
 * @param {import("./nights.js").Night} night
 */
export async function claim({ id, joining, string, byTable }) {
  if (isClaiming || !joining || !byTable) return;
  isClaiming = true;
  const url = `${API}/nights/${id}`;
  let reply = await request("GET", `${url}/overview`, { patient: true });
  const { code, finished } = reply.body;
  if (!reply.error && !finished) {
    const body = { name: joining.name, guest: string };
    reply = await request("POST", `${url}/guests`, { key: joining.key, body });
  }
  if (!reply.passing && recallNight(id)?.joining?.key === joining.key) {
    const { guest, token } = reply.body;
    keepNight(id, token ? { code, ...asGuest(guest.id, token) } : { joining: null });
  }
  isClaiming = false;
  update();
}
