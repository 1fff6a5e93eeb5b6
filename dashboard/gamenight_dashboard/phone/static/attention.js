// Draws a player's attention to what changed: the focus, the screen reader and the vibrator.
import { shieldAll } from "./taps.js";

const announcer = document.getElementById("announcer");

let last = {};
let wakeLock = null;

export function attend({ name, urgent, sudden }, warning, bulletins) {
  const wanted = document.querySelector("main [data-focus]");
  const isNew = name !== last.name;
  if (isNew || (warning && warning !== last.warning)) window.scrollTo(0, 0);
  const banners = bulletins.map((bulletin) => bulletin.name);
  // A banner pushes the screen down.
  const hasNews = banners.some((banner) => !last.banners?.includes(banner));
  if ((isNew && sudden) || hasNews) shieldAll();
  if (wanted && wanted !== last.wanted) wanted.focus({ preventScroll: true });
  else if (document.activeElement === document.body)
    document.querySelector("h1").focus({ preventScroll: true });
  const calls = hasNews || (urgent && (isNew || !last.urgent));
  if (calls && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  last = { name, urgent, wanted, warning, banners };
  announce();
}

// Only lines that are new are spoken, so a hint does not repeat the whole riddle.
let spoken = [];
// A view and its room can be drawn in one frame, and a screen reader hears only its last text.
let unheard = [];

function announce() {
  const lines = Array.from(
    document.querySelectorAll("[data-announce]"),
    (line) => line.textContent,
  );
  const fresh = lines.filter((line) => !spoken.includes(line));
  spoken = lines;
  if (!fresh.length) return;
  unheard = lines.filter((line) => unheard.includes(line) || fresh.includes(line));
  announcer.textContent = unheard.join(" \n");
  requestAnimationFrame(() => (unheard = []));
}

/** Keeps the screen lit during a game. Browsers allow it only in a secure context. */
export function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

document.addEventListener("visibilitychange", () => stayAwake(false));
