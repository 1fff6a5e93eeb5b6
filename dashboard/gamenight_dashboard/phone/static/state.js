// Everything that the screen is drawn from.
import { keepTable, recall, recallTable } from "./memory.js";

const NOTICE_MS = 5000;

// The part that outlives a reload, kept for each table.
const KEPT = {
  id: null, // The session, which changes at each rematch.
  seats: [], // {token, player, name, guest}, for each seat that this phone holds.
  token: null, // The seat in play.
  covered: false,
  drafts: {},
};

export const state = {
  ...KEPT,
  code: null,
  view: null,
  shown: null, // {deal, wait}: when the cover was last lifted. A reload forgets it.
  offline: false,
  busy: false, // A write is in flight.
  retrying: false,
  sheet: null,
  notice: null, // {code}: an error, shown for a moment over the screen.
  warning: null, // The same, but it stays until it is dealt with.
  language: recall().language,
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

export function notify(code) {
  const notice = { code };
  update({ notice });
  setTimeout(() => state.notice === notice && update({ notice: null }), NOTICE_MS);
}

export const seatInPlay = () => state.seats.find((seat) => seat.token === state.token);

/** A half-made choice of the seat in play. It lasts, through reloads too, while `scope` does. */
export function draft(name, scope, blank) {
  const key = `${seatInPlay()?.player ?? ""}.${name}`;
  const current = JSON.stringify(scope);
  const kept = state.drafts[key];
  const write = (entry) => update({ drafts: { ...state.drafts, [key]: entry } });
  return {
    value: kept && kept.scope === current ? kept.value : blank,
    set: (value) => write({ scope: current, value }),
    clear: () => write(undefined),
  };
}
