// Everything that the screen is drawn from.
import { keep, keepTable, recall, recallTable } from "./memory.js";

const NOTICE_MS = 5000;

// The part that outlives a reload, kept for each table.
const KEPT = {
  id: null, // The session, which changes at each rematch.
  seats: [], // {token, player, name, guest}, for each seat that this phone holds.
  token: null, // The seat in play.
  former: [], // {player, name, guest, chose}, for each seat that it has lost, the latest first.
  covered: false,
  newcomer: false, // A night sent this phone to a game under way, and it has yet to find the table.
  drafts: {},
  decks: [], // {id, game, name}: those that this table may pick.
  watching: false, // With no seat, this phone plays along in the audience.
  watchLink: false, // `code` is a link's watch id, which leads to no seat.
  member: null, // {token, since}: its place there.
  results: {}, // Whether each of its answers there was right, by session and turn.
};

export const state = {
  ...KEPT,
  code: null,
  view: null,
  room: null,
  trial: null, // {game, failed, needsKey}, until "Try it now" has its table.
  shown: null, // {deal, wait}: when the cover was last lifted. A reload forgets it.
  offline: false,
  night: null, // What is kept of the night that is open: see night/nights.js.
  door: null, // {known, listed}: whom that night may take this phone for, until it has a guest.
  me: null, // The night's view of that guest.
  scanned: false, // This table came by its own code, and not from the night.
  elsewhere: null, // The table where the guest's seat is played on another phone.
  left: null, // The name of the table that the guest left, while they may rejoin it.
  nightOffline: false,
  sending: [], // {kind, token, body, retrying}, for each write in flight. A night's has no token.
  sheet: null,
  edits: {}, // What has been changed on that sheet since it was opened.
  notice: null, // {code}, an error, or {news}: shown for a moment over the screen.
  warning: null, // {code, field}: an error that stays until it is dealt with.
  language: recall().language,
  muted: recall().muted ?? false,
};

let draw = () => {};

export function onChange(listener) {
  draw = listener;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  const kept = Object.entries(changes).filter(([name]) => name in KEPT);
  if (state.code && kept.length) keepTable(state.code, Object.fromEntries(kept));
  draw();
}

/** Takes up what was kept for this code. Another tab may have changed it. */
export function restore(code) {
  Object.assign(state, KEPT, recallTable(code), { code });
}

/** A choice that holds at every table. */
export function prefer(choice) {
  keep(choice);
  update(choice);
}

export function notify(notice) {
  update({ notice });
  setTimeout(() => state.notice === notice && update({ notice: null }), NOTICE_MS);
}

export const seatInPlay = () => state.seats.find((seat) => seat.token === state.token);

/** The write of this kind that a seat has in flight, if any. */
export const sending = (kind, token = state.token) =>
  state.sending.find((write) => write.kind === kind && (write.token ?? token) === token);

/** A half-made choice that lasts only while its sheet is open. */
export const sheetDraft = (name, blank) => ({
  value: state.edits[name] ?? blank,
  set: (value) => update({ edits: { ...state.edits, [name]: value } }),
});

/** A seat's half-made choice. It lasts, through reloads too, while `scope` does. */
export function draft(name, scope, blank, player = seatInPlay()?.player) {
  const key = `${player ?? ""}.${name}`;
  const current = JSON.stringify(scope);
  const kept = state.drafts[key];
  const write = (entry) => update({ drafts: { ...state.drafts, [key]: entry } });
  return {
    value: kept && kept.scope === current ? kept.value : blank,
    set: (value) => write({ scope: current, value }),
    clear: () => write(undefined),
  };
}
