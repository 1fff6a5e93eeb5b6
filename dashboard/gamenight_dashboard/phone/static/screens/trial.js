// Try it now: its offer, and what stands between a tap and the first card.
import { h } from "../dom.js";
import { gameName, GAMES } from "../games/index.js";
import { turnToTrial } from "../session.js";
import { sheetDraft, state, update } from "../state.js";
import { runTrial } from "../trial.js";
import { dots, field, form, group, note, primary, secondary, submit } from "../widgets.js";
import { say } from "../words.js";
import { otherCode } from "./door.js";

/** @returns {unknown} */
export function trialOffer() {
  /** @param {string} game */
  function start(game) {
    turnToTrial(game);
    runTrial();
  }
  const games = Object.keys(GAMES).filter((game) => GAMES[game].trial);
  return group(
    "trials",
    say("phone.trial.offer"),
    games.map((game) =>
      secondary("try", gameName(game), () => start(game), { key: game, "data-game": game }),
    ),
  );
}

function keyForm() {
  const text = sheetDraft("key", "");
  const key = text.value.trim();
  // A browser refuses to send anything else in a header.
  const fits = key.match(/^[ -~]+$/);
  const send = () =>
    fits ? runTrial(key) : update({ warning: { code: "bad_key", field: "key" } });
  return form(
    send,
    note(say("console.key.text")),
    field("key", say("console.key.label"), text, { type: "password", "data-focus": true }),
    submit("use-key", say("console.key.use")),
  );
}

/** @returns {import("../games/contract.js").Screen} */
export function trialScreen() {
  const { game, needsKey, failed } = state.trial;
  const lead = h("p.eyebrow", gameName(game));
  if (!failed) return { name: "loading", lead, title: say("phone.trial.setting"), body: dots() };
  if (needsKey)
    return { name: "key", lead, title: say("console.key.title"), body: [keyForm(), otherCode()] };
  return {
    name: "no-trial",
    lead,
    title: say("phone.trial.failed"),
    body: [primary("retry", say("phone.trial.retry"), () => runTrial()), otherCode()],
  };
}
