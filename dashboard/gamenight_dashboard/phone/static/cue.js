// Calls a player whose turn has come, on a phone that can neither vibrate nor stay awake.
import { isAwaited } from "./games/index.js";
import { state } from "./state.js";
import { plain } from "./words.js";

const TITLE = document.title;
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let speaker;
/** @type {string[]} */
let called = [];

// A browser lets a page sound only after a tap, and iOS takes that back when the screen locks.
document.addEventListener("click", () => {
  if (state.muted || !window.AudioContext) return;
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
});

function chime() {
  if (speaker?.state !== "running") return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = speaker.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const [note, volume] = [speaker.createOscillator(), speaker.createGain()];
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(end);
  }
}

/** @param {import("./games/contract.js").ShownTable | null} table */
export function cue(table) {
  const awaited = table?.held.filter((player) => isAwaited(table, player)) ?? [];
  if (!state.muted && awaited.some(({ id }) => !called.includes(id))) chime();
  called = awaited.map(({ id }) => id);
  document.body.toggleAttribute("data-called", called.length > 0);
  const title = called.length ? `${plain("phone.your_turn")} · ${TITLE}` : TITLE;
  if (document.title !== title) document.title = title;
}
