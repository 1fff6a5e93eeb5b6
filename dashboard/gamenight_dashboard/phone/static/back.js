// An open sheet has an entry in the browser's history, so that Back closes it.
import { state, update } from "./state.js";
import { closeSheet } from "./widgets.js";

let goingBack = false;

export function followSheet() {
  if (goingBack || !!state.sheet === !!history.state?.sheet) return;
  if (state.sheet) return history.pushState({ sheet: true }, "");
  goingBack = true;
  history.back();
}

window.addEventListener("popstate", () => {
  const byPlayer = !goingBack;
  goingBack = false;
  if (byPlayer && state.sheet) closeSheet();
  else update();
});
