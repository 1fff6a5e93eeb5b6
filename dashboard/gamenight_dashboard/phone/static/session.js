// Keeps `state.view` up to date for the seat in play. One stream serves all the phone's seats,
// because a browser allows only six connections to a host.
import { backOff, request } from "../../client/request.js";
import { follow } from "../../client/stream.js";
import { countLastTurn } from "./audience/tally.js";
import { rememberGuest } from "./guests.js";
import { API, BASE } from "./page.js";
import { restore, seatInPlay, sending, state, update } from "./state.js";

const CATCH_UP_MS = 3000;
const NEW_MEMBER_MS = 60000;
const REFUSALS_WAITED = 4;

const gone = new Set();
let stop = () => {};
let streamed = 0;
let linked;

function address() {
  if (state.trial) return `/${location.search}#try=${state.trial.game}`;
  if (state.watchLink) return `/${location.search}#watch=${state.code}`;
  const code = state.scanned ? state.code : state.night?.code;
  return code ? `/${code}` : "";
}

export const showAddress = () =>
  history.replaceState(history.state, "", `${BASE}/play${address()}`);

/** The last table's view goes before anything else is drawn, and its secrets with it. */
function turnTo(code, changes) {
  stop();
  restore(code);
  Object.assign(state, { view: null, shown: null, sheet: null, offline: false, warning: null });
  Object.assign(state, { room: null, trial: null });
  update({ scanned: false, elsewhere: null, ...changes });
  showAddress();
}

/** Goes to the table with this code, and takes the seat of `token` there if one is given. */
export function enter(code, { id, token } = {}) {
  linked = id;
  turnTo(code, { scanned: true });
  if (token) {
    const known = state.seats.some((seat) => seat.token === token);
    const seats = known ? state.seats : [...state.seats, { token }];
    update({ id: null, token, seats, covered: seats.length > 1 });
  }
  connect();
}

/** Goes to the audience of the table with this watch id. */
export function enterAudience(id) {
  linked = id;
  turnTo(id, { scanned: true, watchLink: true });
  watch();
}

export function watch() {
  update({ watching: true, warning: null });
  connect();
}

export const turnToTrial = (game) => turnTo(null, { trial: { game } });

/** Goes to a night's table. `seat` is the guest's there, unless theirs has a token of its own. */
export function takeSeat({ id, code, status }, seat, covered) {
  turnTo(code);
  if (seat && !state.seats.some(({ token }) => token === seat.token)) {
    const others = state.seats.filter(({ player }) => player !== seat.player);
    update({ seats: [seat, ...others], token: seat.token, newcomer: status !== "lobby" });
  }
  update({ id, covered: covered || state.covered });
  connect();
}

/** Leads to the night, if one is open, and else to the field for a code. */
export const exit = (warning = null) => turnTo(null, { warning });

export const disconnect = () => stop();

export function connect() {
  stop();
  if (!state.code) return;
  if (!state.id) return void lookUp();
  const { id, token, member } = state;
  const isWatching = !token && state.watching;
  if (isWatching && !member) return void joinAudience();
  stop = follow([`${API}/sessions/${id}`], {
    token: isWatching ? member.token : token,
    onView(view, isFirst) {
      streamed = view.version;
      if (isFirst || view.version >= state.view.version) show(view);
    },
    onRoom(room) {
      countLastTurn(id, room);
      update({ room });
    },
    onDown(why) {
      if (why === "offline") update({ offline: true });
      if (why === "refused") (isWatching ? loseMembership : loseSeat)(state.token);
      if (why === "gone") loseSession();
    },
  });
}

/** A request that the stream waits for. Once it is stopped or made afresh, its reply never comes. */
async function askFirst(method, path) {
  let wanted = true;
  stop = () => (wanted = false);
  const onRetry = () => wanted && update({ offline: true });
  const reply = await request(method, API + path, { onRetry });
  if (wanted && !reply.passing) return reply;
  if (wanted) connect();
  return new Promise(() => {});
}

async function joinAudience() {
  const { body, error } = await askFirst("POST", `/sessions/${state.id}/audience`);
  // Release 1.0 has no such route, so it is for the stream to say whether the table is gone.
  const isLost = error === "not_found";
  if (error && state.watchLink) return isLost ? loseSession() : exit({ code: error });
  if (error) update({ watching: false, warning: { code: isLost ? "unknown" : error } });
  else update({ member: { token: body.token, since: Date.now() } });
  connect();
}

// A token lapses after a day. One that is refused while new has met a replica of release 1.0.
async function loseMembership() {
  const listening = stop;
  if (Date.now() - state.member.since > NEW_MEMBER_MS) update({ member: null });
  else await backOff(REFUSALS_WAITED);
  if (stop === listening) connect();
}

async function lookUp() {
  // Wrong codes are limited by address, which a whole hall shares, so a QR code has the id too.
  if (linked && !gone.has(linked)) return moveTo(linked);
  if (state.watchLink) return exit({ code: "not_found" });
  const { body, error } = await askFirst("GET", `/codes/${state.code}`);
  if (error || gone.has(body.session.id)) return exit({ code: error ?? "not_found" });
  update({ id: body.session.id });
  connect();
}

// The code may still lead somewhere: to the game before a rematch that was deleted, or after it.
function loseSession() {
  gone.add(state.id);
  if (state.night) {
    update({ id: null });
    return exit();
  }
  update({ id: null, view: null });
  connect();
}

function loseSeat(token) {
  const { name } = seatInPlay() ?? {};
  dropSeat(token);
  if (token !== state.night?.token)
    update({ warning: { code: name ? "seat_lost" : "dead_link", name } });
  else if (!state.me?.resting && !sending("rest")) update({ warning: { code: "unseated" } });
}

/** `chose` says that its player asked to leave. */
export function dropSeat(token, { chose = false } = {}) {
  const { player, guest, name: kept } = state.seats.find((seat) => seat.token === token) ?? {};
  const name = state.view?.players.find(({ id }) => id === player)?.name ?? kept;
  const seats = state.seats.filter((seat) => seat.token !== token);
  const former = guest ? [{ player, name, guest, chose }, ...state.former] : state.former;
  update({ seats, former, ...(token === state.token && { view: null }) });
  if (token !== state.token) return;
  sitAt(seats[0]?.token ?? null, { covered: seats.length > 0 });
  if (state.night && !seats.length) exit();
}

/** The last seat's secrets go at once; the next one's come with its stream. */
export function sitAt(token, { covered, view = state.view && { ...state.view, you: null } }) {
  update({ token, covered, shown: null, view, sheet: null, notice: null });
  connect();
}

/** Shows the view that a write returned. A stream that does not follow it is dead. */
export function showReply(view) {
  if (view.id !== state.id) return moveTo(view.id);
  if (state.view && view.version >= state.view.version) show(view);
  const listening = stop;
  setTimeout(() => stop === listening && streamed < view.version && connect(), CATCH_UP_MS);
}

function show(view) {
  if (view.rematch && !gone.has(view.rematch)) {
    if (state.member) countFinalTurn(view.id);
    return moveTo(view.rematch);
  }
  document.dispatchEvent(new CustomEvent("gamenight:view", { detail: view }));
  if (view.you) nameSeat(view);
  forgetLeavers(view);
  update({ view, offline: false });
}

// A member's phone may have slept through the ending.
async function countFinalTurn(id) {
  const { code, member } = state;
  const { body } = await request("GET", `${API}/sessions/${id}/room`, { token: member.token });
  if (code === state.code) countLastTurn(id, body);
}

function moveTo(id) {
  if (id === state.id) return;
  update({ id, sheet: null, room: null });
  connect();
}

// A seat that came by link is known only by its token until its first view.
function nameSeat({ you: { player }, players }) {
  const seat = seatInPlay();
  const name = players.find(({ id }) => id === player)?.name;
  if (seat.player === player && seat.name === name) return;
  const earlier = state.seats.find((other) => other !== seat && other.player === player);
  const lost = state.former.find((other) => other.player === player);
  const named = { guest: (earlier ?? lost)?.guest, ...seat, player, name };
  // A night's seat may bear a number, as "Ana 2", which is no part of the name.
  if (name && seat.token !== state.night?.token) rememberGuest(name, named.guest);
  update({
    former: state.former.filter((other) => other !== lost),
    seats: state.seats
      .filter((other) => other !== earlier)
      .map((other) => (other === seat ? named : other)),
  });
}

// The seat in play needs no such care: its stream is refused.
function forgetLeavers({ players }) {
  const present = (id) => players.some((player) => player.id === id && player.state !== "left");
  for (const { token, player } of state.seats)
    if (token !== state.token && player && !present(player)) dropSeat(token);
}

document.addEventListener("visibilitychange", () => {
  if (!state.code || document.hidden) return;
  const { id, token } = state;
  restore(state.code);
  update(token === state.token ? {} : { view: null, shown: null });
  if (id !== state.id || token !== state.token) connect();
});
