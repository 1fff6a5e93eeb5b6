// Ending and deleting, each after a question that names the thing.
import { h, patch } from "../../phone/static/dom.js";
import { close, open } from "../../shell/static/dialog.js";
import { button } from "../../shell/static/widgets.js";
import { say } from "../../shell/static/words.js";
import { ask, whyFailed } from "./key.js";
import { freshen, freshenGames } from "./lists.js";
import { changed } from "./state.js";
import { fullTitleOf, pathOf, summary, titleOf } from "./things.js";

/**
 * @typedef {import("./state.js").Thing} Thing
 * @typedef {import("./state.js").State["notice"]} Notice
 * @typedef {import("./key.js").Reply} Reply
 *
 * @typedef {object} Question
 * @property {string} key Its table under `console.confirm`.
 * @property {string} name
 * @property {unknown} about
 * @property {string[]} [more] The keys of what the operator needs to know besides.
 * @property {() => Promise<Reply>} send
 * @property {(error?: string) => Promise<Notice>} settle Null if that error settles nothing.
 */

/** @param {Question} question */
export function confirm({ key, name, about, more = [], send, settle }) {
  const table = `console.confirm.${key}`;
  const children = [
    h("div.about", about),
    h("p", say(`${table}.text`), more.map((each) => [" ", say(each)])),
    h("div.progress", { role: "alert" }),
    h(
      "div.row",
      button(say("console.cancel"), close),
      h("button.button.danger", say(`${table}.yes`)),
    ),
  ];
  let isSent = false;
  open(say(`${table}.title`, { name }), children, async () => {
    if (isSent) return;
    isSent = true;
    const progress = /** @type {HTMLElement} */ (document.querySelector(".progress"));
    patch(progress, [h("p.note", say(".working"))]);
    const reply = await send();
    const notice = await settle(reply.error);
    // It may have been closed meanwhile, and another opened.
    const isOnShow = progress.closest("dialog[open]");
    isSent = false;
    if (isOnShow && !notice) return patch(progress, [h("p.warning", say(whyFailed(reply)))]);
    if (isOnShow) close();
    changed({ notice: notice ?? { key: ".done.failed", values: { name } } });
  });
}

/** @type {(thing: Thing, key?: string) => Notice} */
export function markGone(thing, key = ".done.gone") {
  thing.isGone = true;
  return { key, values: { name: fullTitleOf(thing) } };
}

/** @param {Thing} thing */
export function remove(thing) {
  const one = { games: "game", nights: "night", decks: "deck" }[thing.kind];
  confirm({
    key: `delete_${one}`,
    name: titleOf(thing),
    about: summary(thing),
    more: [`.deleting.${one}`],
    send: () => ask("DELETE", pathOf(thing), { slow: true }),
    async settle(error) {
      if (!error) return markGone(thing, ".done.deleted");
      return error === "not_found" ? markGone(thing) : null;
    },
  });
  if (thing.kind === "games") describeAfresh(thing);
}

/** A lobby may have started since the list was read. @param {Thing} game */
async function describeAfresh(game) {
  const about = /** @type {HTMLElement} */ (document.querySelector("dialog .about"));
  await freshen(game);
  if (about.closest("dialog[open]")) patch(about, [summary(game)]);
}

/** @param {Thing} game */
export function end(game) {
  confirm({
    key: "end",
    name: titleOf(game),
    about: summary(game),
    send: () => ask("POST", `${pathOf(game)}/controls`, { body: { type: "end" } }),
    async settle(error) {
      if (error === "not_found") return markGone(game);
      if (error && error !== "wrong_phase") return null;
      await freshenGames();
      return { key: error ? ".done.over" : ".done.ended", values: { name: fullTitleOf(game) } };
    },
  });
  describeAfresh(game);
}
