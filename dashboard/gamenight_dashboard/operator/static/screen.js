// The whole page.
import { h, patch } from "../../phone/static/dom.js";
import { bar } from "../../shell/static/bar.js";
import { dialog } from "../../shell/static/dialog.js";
import { part } from "../../shell/static/page.js";
import { badge, button, dismisser } from "../../shell/static/widgets.js";
import { plain, say } from "../../shell/static/words.js";
import { time } from "./figures.js";
import { gate } from "./gate.js";
import { forget } from "./key.js";
import { listing } from "./listing.js";
import { changed, state } from "./state.js";
import { outage, tiles } from "./vitals.js";

export function draw() {
  const focused = document.activeElement;
  const row = focused?.closest("li");
  document.title = `${plain(".title")} · Gamenight`;
  patch(part("bar"), bar(draw));
  if (!state.key) patch(dialog, []);
  patch(part("main"), state.key ? inside() : [gate()]);
  const isLost = focused && (!focused.isConnected || focused.matches(".gone .button"));
  if (isLost) (row?.isConnected ? row : part("title")).focus({ preventScroll: true });
}

const inside = () => [head(), outage(), state.vitals && [tiles(state.vitals), listing()], notice()];

function head() {
  const { vitals } = state;
  const freshness = state.outage
    ? h("span.badge.urgent", say(".not_live"))
    : h("span.badge", vitals ? say(".live", { time: time(vitals.readAt) }) : say(".loading"));
  const facts = h(
    "div.row",
    vitals && badge(say(".version", { version: vitals.version })),
    freshness,
  );
  return h(
    "div.row.head",
    h("div.titles", h("h1", { id: "title", tabindex: -1 }, say(".title")), facts),
    button(say(".key.forget"), () => forget(".key.forgotten"), "quiet"),
  );
}

function notice() {
  const { key, values } = state.notice ?? {};
  const shut = dismisser(() => changed({ notice: null }));
  const said =
    key &&
    h("div.notice", { class: key !== ".done.failed" && "calm" }, h("p", say(key, values)), shut);
  return h("div.notices", { id: "notice", role: "status" }, said);
}
