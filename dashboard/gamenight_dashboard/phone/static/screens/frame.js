// What surrounds every screen: the seats, the countdown, the menu and the warnings.
import { h } from "../dom.js";
import { banner, bulletins, nightBar } from "../night/parts.js";
import { state } from "../state.js";
import { button, closeSheet, openSheet, secondary } from "../widgets.js";
import { plain, say, sayError } from "../words.js";
import { seatBar } from "./seats.js";

export function frame(screen, table) {
  const { over } = screen;
  const { warning } = state;
  const about = {
    "data-screen": screen.name,
    "data-table": table?.id,
    "data-version": table?.version,
    "data-tone": screen.tone,
  };
  return [
    h(
      "header",
      screen.seated ? seatBar(table) : nameplate(screen),
      (state.token || state.watching) && table && countdown(table),
      screen.seated && menuButton(),
      nightBar((over ?? screen).name === "final" ? null : table),
      bulletins(table).map(banner),
      h("div.alerts", { role: "alert" }, alerts()),
    ),
    h(
      "main",
      { ...about, "aria-busy": state.sending.length > 0 },
      over
        ? h("p.behind", { class: over.urgent && "urgent", "data-announce": true }, over.title)
        : screen.lead,
      h("h1", { tabindex: -1, "data-announce": true }, screen.title),
      h("div.warning", { id: "warning", role: "alert" }, warning && h("p", sayError(warning))),
      h("div.body", { key: screen.name }, screen.body),
      h(
        "div.dock",
        { key: `${screen.name} dock` },
        screen.dock,
        over && secondary("back", say("phone.back"), closeSheet),
      ),
    ),
  ];
}

// A cover may be asking for someone other than the guest.
const nameplate = ({ name }) =>
  state.me && name !== "cover"
    ? h("div.seats", h("p.seat.guest", h("bdi", state.me.label)))
    : h("p.brand", "Gamenight");

const alerts = () => [
  (state.offline || state.nightOffline || state.sending.some(({ retrying }) => retrying)) &&
    h("p.offline", say("link.offline")),
  state.notice?.code && h("p.notice", sayError(state.notice)),
  state.notice?.news && h("p.news", state.notice.news),
];

const countdown = ({ deadline }) =>
  deadline &&
  h("span.countdown", {
    role: "timer",
    "aria-label": plain("phone.time_left"),
    "data-deadline": deadline,
  });

const menuButton = () =>
  button("open-menu", h("i"), () => openSheet(state.sheet === "menu" ? null : "menu"), {
    look: "burger",
    "aria-label": plain("phone.menu.title"),
    "aria-expanded": state.sheet === "menu",
  });
