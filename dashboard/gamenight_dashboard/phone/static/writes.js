// Everything that the phone asks the API to do. A seat has one write of each kind in flight.
import { randomKey, request } from "../../client/request.js";
import { guestFor, rememberGuest } from "./guests.js";
import { keep, keepTable, recall, recallTable } from "./memory.js";
import { planClaim } from "./night/claim.js";
import { isGuestsSeat, keepNight } from "./night/nights.js";
import { API } from "./page.js";
import { connect, disconnect, dropSeat, showReply, sitAt } from "./session.js";
import { notify, seatInPlay, sending, state, update } from "./state.js";
import { knows } from "./words.js";

// Refusals that may mean that this phone's view is behind.
const BEHIND = ["unauthorized", "not_found", "stale_turn", "stale_wait", "wrong_phase", "paused"];

/** `sent` stands in `state.sending` until the reply. */
export async function send(sent, method, path, options) {
  update({ sending: [...state.sending, sent], notice: null, warning: null });
  const onRetry = () => {
    sent.retrying = true;
    update();
  };
  const reply = await request(method, API + path, { ...options, onRetry });
  // The caller draws this, together with what the reply brought.
  state.sending = state.sending.filter((other) => other !== sent);
  return reply;
}

async function write(kind, method, path, options) {
  const token = kind === "join" ? state.token : options.token;
  const sent = { kind, token, body: options.body };
  const reply = await send(sent, method, `/sessions/${state.view.id}${path}`, options);
  if (BEHIND.includes(reply.error)) connect();
  return reply;
}

/** Says what was wrong with a field, where there are words for it. */
export function refuse({ error, body }, otherwise) {
  const blamed = Object.keys(body.errors ?? {}).map((path) => path.split(".").pop());
  const field = blamed.find((name) => knows(`phone.error.bad_${name}`));
  if (field) update({ warning: { code: `bad_${field}`, field } });
  else if (error === "name_taken") update({ warning: { code: error, field: "name" } });
  else otherwise({ code: error });
}

/** Resolves to the view that it led to, if it was accepted. */
async function act(kind, method, path, body, token = state.token) {
  if (sending(kind, token)) return null;
  const { code } = state;
  const reply = await write(kind, method, path, { body, token });
  if (reply.error) refuse(reply, notify);
  else if (reply.body && code === state.code && token === state.token)
    showReply(reply.body.session ?? reply.body);
  update();
  return reply.error ? null : reply.body;
}

export const move = (type, fields, token) =>
  act(type, "POST", "/moves", { type, turn: state.view.turn, ...fields }, token);

export const control = (type, fields) => act(type, "POST", "/controls", { type, ...fields });

export const editSeat = (fields) => act("save", "PATCH", `/players/${seatInPlay().player}`, fields);

export const editLobby = (kind, fields) => act(kind, "PATCH", "", fields);

export const addBot = () => act("add-bot", "POST", "/bots", {});

export const removeBot = (id) => act("remove-bot", "DELETE", `/players/${id}`);

/** Whether a join has had no reply, so that the seat that filled the table may be this phone's. */
export const isJoining = () => !!recall().joining?.asked.includes(state.id);

export async function join(fields) {
  if (sending("join")) return false;
  const isFirst = !state.token;
  const string = guestFor(fields.name, state);
  // A night's guest takes the phone's first seat as themselves, and needs their token to come back.
  const own = state.me && (isFirst || string === state.night.string) ? state.night : null;
  // The key wins the seat back if the reply is lost, even across a reload.
  const asked = JSON.stringify([state.id, fields]);
  const { joining } = recall();
  const fresh = { key: randomKey(), guest: own ? own.string : string };
  const { key, guest } = joining?.asked === asked ? joining : fresh;
  keep({ joining: { asked, key, guest } });
  const { code } = state;
  const options = { body: { ...fields, guest }, key, token: own?.token };
  const reply = await write("join", "POST", "/players", options);
  if (!reply.passing) keep({ joining: null });
  if (reply.error) {
    refuse(reply, (warning) => update({ warning }));
    return false;
  }
  const { player, token, session } = reply.body;
  if (!own) rememberGuest(player.name, guest);
  if (isFirst && !own && session.night) planClaim(session.night, player.name, guest);
  const { seats = [], former = [] } = code === state.code ? state : (recallTable(code) ?? {});
  const held = {
    seats: [
      ...seats.filter((seat) => seat.token !== token),
      { token, guest, player: player.id, name: player.name },
    ],
    former: former.filter((seat) => seat.guest !== guest),
  };
  if (code !== state.code) {
    keepTable(code, { ...held, token });
    update();
    return false;
  }
  update(held);
  // Whoever adds a second seat is still holding the phone, so they keep their own.
  if (state.token) update({ sheet: null });
  else sitAt(token, { covered: false, view: session });
  return true;
}

export async function leave() {
  const { token, player } = seatInPlay();
  const { code, id } = state;
  const night = isGuestsSeat() && state.night;
  disconnect();
  const { error } = await write("leave", "DELETE", `/players/${player}`, { token });
  // A guest has the same token at the next table, where the night may have taken them meanwhile.
  if (code !== state.code) return update();
  // A retry finds the token dead when the first try has worked.
  if (!error || error === "unauthorized") {
    dropSeat(token, { chose: true });
    return night && keepNight(night.id, { left: id });
  }
  notify({ code: error });
  connect();
}
