import { backOff } from "../../client/request.js";
import { attend, stayAwake } from "./attention.js";
import { followSheet } from "./back.js";
import { cue } from "./cue.js";
import { beatDeadline } from "./deadline.js";
import { patch } from "./dom.js";
import { GAMES } from "./games/index.js";
import { GAME_IDS, LANGUAGES } from "./page.js";
import { readCode } from "./screens/code.js";
import { frame } from "./screens/frame.js";
import { currentScreen } from "./screens/index.js";
import { enter, exit } from "./session.js";
import { onChange, state, update } from "./state.js";
import { tableOf } from "./table.js";
import { closeSheet } from "./widgets.js";
import { speak } from "./words.js";

const app = document.getElementById("app");
const browserLanguage = document.documentElement.lang;

/** The player's choice, else the table's, so that the phone uses the TV's words. */
function language() {
  return (
    [state.language, state.view?.language.split("-")[0]].find((tag) => tag in LANGUAGES) ??
    browserLanguage
  );
}

function draw() {
  const table = state.view && tableOf(state.view);
  const screen = currentScreen(table);
  patch(app, frame(screen, table));
  attend(screen, state.warning);
  cue(table);
  followSheet();
  stayAwake(table?.status === "playing");
}

function redraw() {
  const wanted = language();
  if (wanted !== document.documentElement.lang)
    speak(wanted).then(() => (wanted === language() ? draw() : redraw()));
  draw();
}

/** A token comes in the fragment, which no server sees, and leaves the address bar at once. */
function readAddress() {
  const typed = location.pathname.match(/\/play\/([^/]+)\/?$/)?.[1];
  const token = new URLSearchParams(location.hash.slice(1)).get("token")?.match(/^[!-~]+$/)?.[0];
  const code = typed && readCode(typed);
  if (code) enter(code, token);
  else exit(typed && { code: "not_found" });
}

async function start() {
  readAddress();
  const games = await Promise.all(GAME_IDS.map((id) => import(`./games/${id}/index.js`)));
  GAME_IDS.forEach((id, index) => (GAMES[id] = games[index].default));
  for (let failures = 0; !(await speak(language())); failures++) await backOff(failures);
  app.replaceChildren();
  onChange(redraw);
  update();
}

window.addEventListener("hashchange", readAddress);
document.addEventListener("gamenight:second", beatDeadline);
document.addEventListener("keydown", ({ key }) => key === "Escape" && state.sheet && closeSheet());
start();
