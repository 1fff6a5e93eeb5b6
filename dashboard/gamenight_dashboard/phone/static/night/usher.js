// Takes a guest's phone from table to table.
import { request } from "../../../client/request.js";
import { recallTable } from "../memory.js";
import { API } from "../page.js";
import { exit, showAddress, takeSeat } from "../session.js";
import { state, update } from "../state.js";
import { claim } from "./claim.js";
import { openNight, showGuest } from "./connection.js";
import { isGuestOf, isTableOnly, keepNight, recallNight } from "./nights.js";
import { watchLeftTable } from "./rejoin.js";

/** @type {Record<string, number>} How much a table needs its players. */
const NEEDS = { finished: 0, lobby: 1, paused: 2, playing: 2 };

/** @type {string | null} */
let considered = null;
/** @type {number | undefined} The round in which this table was last the guest's. */
let round;

/** Runs after each change of `state`. */
export function usher() {
  const { night, me, view } = state;
  if (!night) {
    const kept = view?.night && recallNight(view.night);
    if (kept && isGuestOf(kept)) openNight(kept.id);
    else if (kept) claim(kept);
  }
  watchLeftTable();
  const situation = me && [me.version, me.table, state.id, view?.status, state.token].join();
  if (situation === considered) return;
  considered = situation;
  if (me) consider(situation);
}

/** Asks again for a seat that could not be taken. */
export function retry() {
  considered = null;
  update({ elsewhere: null });
}

/** @param {string} situation */
async function consider(situation) {
  const { night, me } = state;
  const isSeated = me.table === state.id && !!state.token;
  const isNewRound = me.round?.number !== round;
  if (isSeated || !state.view || (state.scanned && round === undefined)) round = me.round?.number;
  else if (isNewRound && state.view.status === "finished") return exit();
  if (isSeated) {
    state.scanned &&= isTableOnly();
    if (night.table !== state.code || night.left)
      keepNight(night.id, { table: state.code, left: null });
    return showAddress();
  }
  if (!me.table) return;
  const view = await look(me.table, night.token);
  if (situation !== considered) return;
  if (view === undefined) return retry();
  if (!view) return doubt(situation);
  // A seat follows its table's rematch unaided.
  if (isTableOnly() && state.token && view.code === state.code) return;
  if (view.id === state.id || outweighs(view)) go(view);
}

/**
 * The table as the guest sees it: null if this phone plays no seat there, undefined if offline.
 * @param {string} id
 * @param {string} token
 */
async function look(id, token) {
  const url = `${API}/sessions/${id}`;
  let reply = await request("GET", url, { token, patient: true });
  // A seat that was taken by the table's own code has a token of its own.
  if (reply.error === "unauthorized") reply = await request("GET", url, { patient: true });
  if (reply.passing) return undefined;
  const isHeld = reply.body.you?.player || recallTable(reply.body.code)?.seats?.length;
  return !reply.error && isHeld ? reply.body : null;
}

/**
 * Either the guest's stream is behind, or the host has moved that one seat to another phone.
 * @param {string} situation
 */
async function doubt(situation) {
  const { id, guest, token } = state.night;
  const url = `${API}/nights/${id}/guests/${guest}`;
  const { body: me, error, passing } = await request("GET", url, { token, patient: true });
  if (situation !== considered) return;
  if (error) return passing && retry();
  if (me.table === state.me.table) update({ elsewhere: me.table, warning: null });
  showGuest(me);
}

/**
 * A table that the guest scanned is left only for one that needs them more, and one that they
 * host from this phone is not.
 * @param {{status: string}} there
 */
function outweighs(there) {
  if (!state.view) return true;
  const [need, here] = [NEEDS[there.status], NEEDS[state.view.status]];
  if (!state.scanned) return need > 0 && need >= here;
  return need > here && !state.view.you?.host;
}

/** @param {any} view */
function go(view) {
  const { token, string, table } = state.night;
  const last = state.code ?? table;
  // Whoever shared the last table's phone may be the one who is holding it.
  const covered = last !== view.code && recallTable(last)?.seats?.length > 1;
  const seat = view.you?.player && { token, guest: string, player: view.you.player };
  takeSeat(view, seat, covered);
}
