// The form for a seat: a name, and a team or "child" where the game has a use for them.
import { h } from "../dom.js";
import { asks, gameName } from "../games/index.js";
import { guests } from "../guests.js";
import { exit } from "../session.js";
import { draft, state, update } from "../state.js";
import {
  button,
  closeSheet,
  dots,
  field,
  form,
  group,
  note,
  secondary,
  submit,
  tickBox,
} from "../widgets.js";
import { say } from "../words.js";
import { editSeat, join } from "../writes.js";
import { languageChoice } from "./menu.js";

export function joinScreen(table) {
  const otherCode = secondary("other-code", say("phone.join.other_code"), () => exit(), {
    look: "link",
  });
  if (table.status === "finished") {
    return {
      name: "over",
      title: say("phone.join.over"),
      body: [note(say("phone.join.over_note")), dots(), otherCode],
    };
  }
  const fields = joinForm(table, say("phone.join.name"), guests()[0]?.name);
  return {
    name: "join",
    lead: h("p.eyebrow", table.name && [h("bdi", table.name), " · "], state.code),
    title: say("phone.join.title", { game: gameName(table.game) }),
    body: [fields, languageChoice(), otherCode],
    dock: submit("join", say("phone.join.go")),
  };
}

export function addSeat(table) {
  const unseated = guests().find(
    ({ name }) => !table.present.some((player) => player.name === name),
  );
  return {
    name: "add-seat",
    title: say("phone.seat.add"),
    body: [
      note(say("phone.seat.add_note")),
      joinForm(table, say("phone.seat.their_name"), unseated?.name),
    ],
    dock: submit("join", say("phone.join.go")),
  };
}

export function editForm(table) {
  if (!table.me) return null;
  const { team, child } = asks(table);
  const inLobby = table.status === "lobby";
  const asked = { team: team && (inLobby || table.status === "paused"), child: child && inLobby };
  const current = {
    name: table.me.name,
    team_name: table.nameOf(table.me.team),
    child: table.me.child,
  };
  const save = async (fields) => {
    const saved = await editSeat(fields);
    if (saved) closeSheet();
    return saved;
  };
  return {
    name: "edit-seat",
    title: say("phone.seat.edit"),
    body: seatForm(table, draft("edit", state.id, current), asked, say("phone.join.name"), save),
    dock: submit("save", say("phone.seat.save")),
  };
}

function joinForm(table, label, name = "") {
  const entry = draft("join", state.code, { name, team_name: "", child: false });
  return seatForm(table, entry, asks(table), label, join);
}

function seatForm(table, entry, asked, label, send) {
  const part = (name) => ({
    value: entry.value[name],
    set: (value) => entry.set({ ...entry.value, [name]: value }),
  });
  async function onSubmit() {
    const fields = { name: entry.value.name.trim() };
    if (!fields.name) return update({ warning: { code: "bad_name" } });
    if (asked.team) fields.team_name = entry.value.team_name.trim() || null;
    if (asked.child) fields.child = entry.value.child;
    if (await send(fields)) entry.clear();
  }
  return form(
    onSubmit,
    field("name", label, part("name"), {
      autocapitalize: "words",
      "data-focus": !entry.value.name || null,
    }),
    asked.team && teamChoice(table, part("team_name")),
    asked.child && tickBox("child", say("phone.join.child"), part("child")),
  );
}

function teamChoice({ teams }, team) {
  const choice = ({ id, name }) =>
    button("team", h("bdi", name), () => team.set(name), {
      key: id,
      "aria-pressed": team.value === name,
    });
  return [
    teams.length > 0 && group("names", say("phone.join.teams"), teams.map(choice)),
    field("team", say("phone.join.team"), team),
  ];
}
