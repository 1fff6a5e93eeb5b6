// Erasing a name: whose, and then from where.
import { h } from "../../phone/static/dom.js";
import { close, open } from "../../shell/static/dialog.js";
import { folded } from "../../shell/static/folding.js";
import { badge, button } from "../../shell/static/widgets.js";
import { say } from "../../shell/static/words.js";
import { ask, whyFailed } from "./key.js";
import { freshenGames } from "./lists.js";
import { confirm, markGone } from "./questions.js";
import { changed } from "./state.js";
import { fullTitleOf, nameOf, pathOf, soughtFirst, summary } from "./things.js";

/**
 * @typedef {import("./state.js").Thing} Thing
 * @typedef {import("./things.js").Person} Person
 * @typedef {{people: Person[], night?: Thing}} Company Whom it has, and any night that they are of.
 */

/** @param {string} path */
async function get(path) {
  const reply = await ask("GET", path);
  if (reply.error) throw reply;
  return reply.body;
}

/** Of two with one id, the later counts. @type {(people: Person[]) => Person[]} */
const distinct = (people) => [...new Map(people.map((person) => [person.id, person])).values()];

/**
 * The league also names those who came to an earlier night.
 * @type {(night: Thing) => Promise<Company>}
 */
async function guestsOf(night) {
  /** @type {{guests: any[], league: any[] | null}} */
  const { guests, league } = await get(`${pathOf(night)}/overview`);
  night.view.guests = guests.length;
  const rows = [...(league ?? []), ...guests];
  return {
    night,
    people: distinct(rows.map((row) => ({ id: row.guest ?? row.id, name: row.label }))),
  };
}

/**
 * Whoever left the lobby has no seat, but is in the log.
 * @type {(game: Thing) => Promise<Company>}
 */
async function playersOf(game) {
  const [view, log] = await Promise.all([get(pathOf(game)), get(`${pathOf(game)}/events`)]);
  game.view = view;
  /** @type {any[]} */
  const named = log.items.filter((/** @type {any} */ event) => event.player && event.name);
  const all = distinct([
    ...named.map(({ player, name }) => ({ id: player, name, state: "left" })),
    ...view.players,
  ]);
  const people = all.filter((/** @type {any} */ { erased, bot }) => !erased && !bot);
  if (!view.night) return { people };
  const { name, code, guests } = await get(`/nights/${view.night}/overview`);
  return {
    people,
    night: { kind: "nights", view: { name, code, guests: guests.length }, bytes: 0 },
  };
}

/** @type {(thing: Thing) => Promise<Company>} */
const companyOf = (thing) => (thing.kind === "nights" ? guestsOf(thing) : playersOf(thing));

/** @param {Thing} thing */
export async function chooseName(thing) {
  const draw = (/** @type {unknown} */ body) =>
    open(say(".erase.title"), [summary(thing, []), body]);
  draw(h("p.note.awaited", say(".loading")));
  const awaited = document.querySelector(".awaited");
  const found = await companyOf(thing).catch((reply) => reply);
  if (!awaited?.closest("dialog[open]")) return;
  if (found.error === "not_found") return (close(), changed({ notice: markGone(thing) }));
  if (found.error) return draw(h("p.warning", { role: "alert" }, say(whyFailed(found))));
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  /** @type {Company} */
  const { people, night } = found;
  people.sort((a, b) => collator.compare(a.name, b.name));
  const items = soughtFirst(people).map((person) => {
    const label = [nameOf(person), person.state === "left" && badge(say(".erase.left"))];
    return h(
      "li",
      button(label, () => erase(thing, person, night), "item"),
    );
  });
  draw(items.length ? h("ul.list.people", items) : h("p", say(".erase.nobody")));
}

/**
 * At a night's table, it is the night's guest who is erased.
 * @type {(thing: Thing, person: Person, night?: Thing) => void}
 */
function erase(thing, { id, name, state }, night) {
  const mayPause = night || (thing.view.status === "playing" && state !== "left");
  const who = thing.kind === "nights" ? `guests/${id}` : `players/${id}?erase=true`;
  confirm({
    key: night ? "erase_guest" : "erase",
    name,
    about: summary(night ?? thing, []),
    more: [...(mayPause ? [".erase.pauses"] : []), ".erase.elsewhere"],
    send: () => ask("DELETE", `${pathOf(thing)}/${who}`, { slow: true }),
    async settle(error) {
      if (error && error !== "not_found") return null;
      if (thing.kind === "games") await freshenGames();
      /** @type {{people?: Person[], error?: string}} */
      const left = await companyOf(thing).catch((reply) => reply);
      if (thing.kind === "nights" && left.error === "not_found") thing.isGone = true;
      if (thing.isGone) return markGone(thing);
      const values = { name, place: fullTitleOf(night ?? thing) };
      if (error) return { key: ".done.absent", values };
      // One who left the lobby is found by no search.
      const hasNamesake = left.people?.some((other) => folded(other.name) === folded(name));
      return { key: hasNamesake ? ".done.namesake" : ".done.erased", values };
    },
  });
}
