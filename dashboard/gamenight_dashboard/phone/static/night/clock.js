// The round's clock. It counts whole minutes, so that nobody takes it for a turn's timer.
import { state, update } from "../state.js";

let serverAhead = 0;
/** @type {number | null} */
let shown = null;

/** @param {string} now */
export function setClock(now) {
  serverAhead = Date.parse(now) - performance.now();
}

/** @returns {number | null} */
export function minutesLeft() {
  const { status, deadline, remaining_seconds: kept } = state.me?.round ?? {};
  const seconds = deadline ? (Date.parse(deadline) - serverAhead - performance.now()) / 1000 : kept;
  if (status === "over" || typeof seconds !== "number") return null;
  return Math.max(0, Math.ceil(seconds / 60));
}

setInterval(() => {
  if (shown === minutesLeft()) return;
  shown = minutesLeft();
  update();
}, 1000);
