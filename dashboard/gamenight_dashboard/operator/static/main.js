// Opens the page, with the key that this browser has.
import { SETTINGS } from "../../shell/static/page.js";
import { speak } from "../../shell/static/words.js";
import { recall } from "./key.js";
import { draw } from "./screen.js";
import { changed, changes, state } from "./state.js";
import { watch } from "./vitals.js";

// Not in the address, since a name that is to be erased must stay out of the browser's history.
const PLACE = `gamenight-operator-place ${SETTINGS.api}`;

/** The list that is on show, for a reload. */
function keepPlace() {
  const { shown, filter, search } = state;
  sessionStorage.setItem(PLACE, JSON.stringify({ shown, filter, search, typed: search }));
}

/**
 * The second tap of a double one lands on whatever the first brought up, which may be a yes.
 * @param {MouseEvent} event
 */
function dropSecondTap(event) {
  if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest(".button"))) return;
  event.preventDefault();
  event.stopPropagation();
}

async function open() {
  await speak();
  let watched = state.key;
  changes.addEventListener("state", () => {
    draw();
    if (watched === state.key) return;
    watched = state.key;
    watch();
  });
  document.addEventListener("click", dropSecondTap, true);
  document.addEventListener("visibilitychange", watch);
  window.addEventListener("storage", recall);
  // A page that comes back from the browser's history has missed that event.
  window.addEventListener("pageshow", recall);
  recall();
  if (state.key) changed(JSON.parse(sessionStorage.getItem(PLACE) ?? "{}"));
  changes.addEventListener("state", keepPlace);
  changed();
}

open();
