// The form for a seat: a name, and a team or "child" where the game has a use for them.
import { h } from "../dom.js";
import { asks, gameName } from "../games/index.js";
import { folded, guests } from "../guests.js";
import { exit } from "../session.js";
import { draft, sheetDraft, state, update } from "../state.js";
import {
  closeSheet,
  dots,
  field,
  form,
  note,
  secondary,
  submit,
  thenClose,
  tickBox,
} from "../widgets.js";
import { say } from "../words.js";
import { editSeat, join } from "../writes.js";
import { languageChoice } from "./menu.js";
import { teamChoice } from "./teams.js";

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
  const fields = joinForm(table, say("phone.join.name"), (state.former[0] ?? guests()[0])?.name);
  return {
    name: "join",
    lead: h("p.eyebrow", table.name && [h("bdi", table.name), " · "], state.code),
    title: say("phone.join.title", { game: gameName(table.game) }),
    body: [fields, languageChoice(), otherCode],
    dock: submit("join", say("phone.join.go")),
  };
}

export function addSeat(table) {
  const unseated = [...state.former, ...guests()].find(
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
  const edits = sheetDraft("seat", {});
  const part = (name) => ({
    value: edits.value[name] ?? current[name],
    set: (value) => edits.set({ ...edits.value, [name]: value }),
  });
  // Only what was touched is sent, so that the host's changes meanwhile stand.
  const save = (fields) => {
    const touched = Object.entries(fields).filter(([name]) => name in edits.value);
    return touched.length ? thenClose(() => editSeat(Object.fromEntries(touched)))() : closeSheet();
  };
  const teams = asked.team && teamChoice(table, table.me);
  return {
    name: "edit-seat",
    title: say("phone.seat.edit"),
    body: seatForm(part, { teams, child: asked.child }, say("phone.join.name"), save),
    dock: submit("save", say("phone.seat.save")),
  };
}

function joinForm(table, label, name = "") {
  const entry = draft("join", state.code, { name, team_name: "", child: false });
  const part = (field) => ({
    value: entry.value[field],
    set: (value) => entry.set({ ...entry.value, [field]: value }),
  });
  const back = state.former.some(
    ({ player, name }) =>
      table.player(player)?.state === "left" &&
      !table.player(player).erased &&
      folded(name) === folded(entry.value.name),
  );
  const { team, child } = back ? {} : asks(table);
  const send = async (fields) => (await join(fields)) && entry.clear();
  return [
    seatForm(part, { teams: team && teamChoice(table), child }, label, send),
    back && note(say("phone.join.back")),
  ];
}

function seatForm(part, { teams, child }, label, send) {
  const [name, team] = [part("name"), part("team_name")];
  function onSubmit() {
    const fields = { name: name.value.trim() };
    if (!fields.name) return update({ warning: { code: "bad_name", field: "name" } });
    if (teams) {
      fields.team_name = team.value.trim() || null;
      if (fields.team_name && !teams.allows(fields.team_name))
        return update({ warning: { code: "team_full", field: "team_name" } });
    }
    if (child) fields.child = part("child").value;
    send(fields);
  }
  return form(
    onSubmit,
    field("name", label, name, { autocapitalize: "words", "data-focus": !name.value || null }),
    teams && teams.draw(team),
    child && tickBox("child", say("phone.join.child"), part("child")),
  );
}
