import { backOff } from "../../client/request.js";
import { attend, stayAwake } from "./attention.js";
import { followSheet } from "./back.js";
import { cue } from "./cue.js";
import { beatDeadline } from "./deadline.js";
import { patch } from "./dom.js";
import { GAMES } from "./games/index.js";
import { closeNight, exitNight } from "./night/connection.js";
import { bulletins } from "./night/parts.js";
import { usher } from "./night/usher.js";
import { GAME_IDS, LANGUAGES } from "./page.js";
import { enterCode, readCode } from "./screens/code.js";
import { frame } from "./screens/frame.js";
import { currentScreen } from "./screens/index.js";
import { enterAudience, exit, turnToTrial } from "./session.js";
import { onChange, state, update } from "./state.js";
import { tableOf } from "./table.js";
import { runTrial } from "./trial.js";
import { closeSheet } from "./widgets.js";
import { speak } from "./words.js";

const app = document.getElementById("app");
const browserLanguage = document.documentElement.lang;

/** The player's choice, else the table's, or between tables the night's, else the browser's. */
function language() {
  const tags = [state.language, (state.view ?? state.night)?.language];
  return tags.map((tag) => tag?.split("-")[0]).find((tag) => tag in LANGUAGES) ?? browserLanguage;
}

function draw() {
  const table = state.view && tableOf(state.view);
  const screen = currentScreen(table);
  patch(app, frame(screen, table));
  attend(screen, state.warning, bulletins(table));
  cue(table);
  followSheet();
  stayAwake(table?.status === "playing");
}

function redraw() {
  const wanted = language();
  if (wanted !== document.documentElement.lang)
    speak(wanted).then(() => (wanted === language() ? draw() : redraw()));
  draw();
  queueMicrotask(usher);
}

/** A token comes in the fragment, which no server sees, and leaves the address bar at once. */
function readAddress() {
  const typed = location.pathname.match(/\/play\/([^/]+)\/?$/)?.[1];
  const fragment = new URLSearchParams(location.hash.slice(1));
  const id = fragment.get("id")?.match(/^[\w-]+$/)?.[0];
  const token = fragment.get("token")?.match(/^[!-~]+$/)?.[0];
  const code = typed && readCode(typed);
  const watched = fragment.get("watch")?.match(/^[\w-]+$/)?.[0];
  const asked = new URLSearchParams(location.search).get("lang");
  if (Object.keys(LANGUAGES).includes(asked)) state.language = asked;
  if (code) return enterCode(code, { id, token });
  if (typed) return exitNight({ code: "not_found" });
  closeNight();
  if (watched) enterAudience(watched);
  else if (fragment.has("try")) turnToTrial(fragment.get("try"));
  else exit(fragment.has("watch") ? { code: "not_found" } : null);
}

/** It needs the games and the words, which come after the address is first read. */
function startTrial() {
  if (!state.trial) return;
  if (GAMES[state.trial.game]?.trial) runTrial();
  else exit({ code: "not_found" });
}

async function start() {
  readAddress();
  const games = await Promise.all(GAME_IDS.map((id) => import(`./games/${id}/index.js`)));
  GAME_IDS.forEach((id, index) => (GAMES[id] = games[index].default));
  for (let failures = 0; !(await speak(language())); failures++) await backOff(failures);
  app.replaceChildren();
  startTrial();
  window.addEventListener("hashchange", startTrial);
  onChange(redraw);
  update();
}

window.addEventListener("hashchange", readAddress);
document.addEventListener("gamenight:second", beatDeadline);
document.addEventListener("keydown", ({ key }) => key === "Escape" && state.sheet && closeSheet());
start();
