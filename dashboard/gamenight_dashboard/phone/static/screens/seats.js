// Several seats on one phone, with a cover between them.
import { h } from "../dom.js";
import { isAwaited } from "../games/index.js";
import { uncover } from "../secrecy.js";
import { sitAt } from "../session.js";
import { seatInPlay, state } from "../state.js";
import { button, danger, note, primary, seatColour } from "../widgets.js";
import { plain, say } from "../words.js";
import { leave } from "../writes.js";
import { addSeat, editForm } from "./join.js";

const nameOf = (table, seat) =>
  table.player(seat.player)?.name ?? seat.name ?? plain("phone.seat.host");

function chip(table, seat) {
  const player = table.player(seat.player);
  const name = h("bdi", nameOf(table, seat));
  const look = { key: seat.token, "data-player": seat.player, ...(player && seatColour(player)) };
  if (seat.token === state.token) return h("p.seat.mine", look, name);
  const badge = isAwaited(table, player) && [
    h("b.badge", { "aria-hidden": true }, "!"),
    h("span.visually-hidden", say("phone.seat.awaited")),
  ];
  const label = [h("span.visually-hidden", say("phone.seat.switch")), " ", name, " ", badge];
  return button("switch-seat", label, () => sitAt(seat.token, { covered: true }), {
    ...look,
    look: "seat",
  });
}

export const seatBar = (table, seats = state.seats) =>
  h(
    "div.seats",
    seats.map((seat) => chip(table, seat)),
  );

export function cover(table) {
  const name = nameOf(table, seatInPlay());
  const others = state.seats.filter(({ token }) => token !== state.token);
  return {
    name: "cover",
    tone: "cover",
    title: say("phone.cover.title", { name }),
    body: note(say("phone.cover.note")),
    dock: [
      others.length > 0 && [note(say("phone.cover.other", { name })), seatBar(table, others)],
      primary("uncover", say("phone.cover.go", { name }), () => uncover(table)),
    ],
  };
}

const leaving = ({ me }) =>
  me && {
    name: "leave",
    title: say("phone.leave.title", { name: me.name }),
    body: note(say("phone.leave.note")),
    dock: danger("leave", say("phone.leave.go"), leave),
  };

export const SEAT_SHEETS = { "add-seat": addSeat, "edit-seat": editForm, leave: leaving };
