// Everything that the phone asks the API to do. One write is in flight at a time.
import { randomKey, request } from "../../client/request.js";
import { guestFor, rememberGuest } from "./guests.js";
import { keep, recall } from "./memory.js";
import { API } from "./page.js";
import { connect, disconnect, dropSeat, showReply, sitAt } from "./session.js";
import { notify, seatInPlay, state, update } from "./state.js";

// Refusals that may mean that this phone's view is behind.
const BEHIND = ["unauthorized", "not_found", "stale_turn", "stale_wait", "wrong_phase", "paused"];

async function write(method, path, options) {
  update({ busy: true, notice: null, warning: null });
  const onRetry = () => update({ retrying: true });
  const url = `${API}/sessions/${state.view.id}${path}`;
  const reply = await request(method, url, { ...options, onRetry });
  // The caller draws this, together with what the reply brought.
  Object.assign(state, { busy: false, retrying: false });
  if (BEHIND.includes(reply.error)) connect();
  return reply;
}

/** Resolves to whether it was accepted. */
async function act(method, path, body, token = state.token) {
  if (state.busy) return false;
  const { code } = state;
  const reply = await write(method, path, { body, token });
  if (reply.error) notify(reply.error);
  else if (code === state.code && token === state.token) showReply(reply.body);
  update();
  return !reply.error;
}

export const move = (type, fields, token) =>
  act("POST", "/moves", { type, turn: state.view.turn, ...fields }, token);

export const control = (type, fields) => act("POST", "/controls", { type, ...fields });

export const editSeat = (fields) => act("PATCH", `/players/${seatInPlay().player}`, fields);

export async function join(fields) {
  if (state.busy) return false;
  // The key wins the seat back if the reply is lost, even across a reload.
  const asked = JSON.stringify([state.id, fields]);
  const { joining } = recall();
  const { key, guest } =
    joining?.asked === asked
      ? joining
      : { key: randomKey(), guest: guestFor(fields.name, state.seats) };
  keep({ joining: { asked, key, guest } });
  const { body, error, passing } = await write("POST", "/players", {
    body: { ...fields, guest },
    key,
  });
  if (!passing) keep({ joining: null });
  if (error) {
    update({ warning: { code: error === "invalid" ? "bad_name" : error } });
    return false;
  }
  const { player, token, session } = body;
  rememberGuest(player.name, guest);
  update({ seats: [...state.seats, { token, guest, player: player.id, name: player.name }] });
  // Whoever adds a second seat is still holding the phone, so they keep their own.
  sitAt(state.token ?? token, { covered: false, view: state.token ? state.view : session });
  return true;
}

export async function leave() {
  const { token, player } = seatInPlay();
  disconnect();
  const { error } = await write("DELETE", `/players/${player}`, { token });
  // A retry finds the token dead when the first try has worked.
  if (!error || error === "unauthorized") return dropSeat(token);
  notify(error);
  connect();
}
