// The form for a seat: a name, and a team or "child" where the game has a use for them.
import { h } from "../dom.js";
import { asks, gameName, gameOf } from "../games/index.js";
import { folded, guests } from "../guests.js";
import { isGuestInPlay } from "../night/nights.js";
import { exit, watch } from "../session.js";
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
import { editSeat, isJoining, join } from "../writes.js";
import { languageChoice } from "./languages.js";
import { teamChoice } from "./teams.js";

export function otherCodeLink() {
  const { me } = state;
  const way = me
    ? say("phone.night.return", { name: me.night_name })
    : say("phone.join.other_code");
  return secondary("other-code", way, () => exit(), { look: "link" });
}

/** The refusal that a join would get for lack of a seat, if any. */
export const whyNoSeat = ({ locked, isFull }) => (locked ? "locked" : isFull && "table_full");

function watchButton(table, look) {
  const label = gameOf(table).audience ? "phone.audience.join" : "phone.audience.watch";
  return secondary("watch", say(label), watch, { look });
}

export function joinScreen(table) {
  const { me } = state;
  const otherCode = otherCodeLink();
  if (table.status === "finished") {
    return {
      name: "over",
      title: say("phone.join.over"),
      body: [note(say("phone.join.over_note")), dots(), otherCode],
    };
  }
  const isExpected = me?.table_name && me.table !== table.id && me.round?.status === "seated";
  const expected = isExpected && note(say("phone.night.expected", { table: me.table_name }));
  const lead = h("p.eyebrow", table.name && [h("bdi", table.name), " · "], state.code);
  if (whyNoSeat(table) && !isJoining()) {
    return {
      name: "no-seat",
      lead,
      title: say(`error.${whyNoSeat(table)}`),
      body: [expected, note(say("phone.audience.offer")), languageChoice(), otherCode],
      dock: watchButton(table, "button primary"),
    };
  }
  const fields = me
    ? joinForm(table, null, me.name)
    : joinForm(table, say("phone.join.name"), (state.former[0] ?? guests()[0])?.name);
  return {
    name: "join",
    lead,
    title: say("phone.join.title", { game: gameName(table.game) }),
    body: [expected, fields, watchButton(table, "link"), languageChoice(), otherCode],
    dock: submit(
      "join",
      me ? say("phone.night.join_as", { name: me.label }) : say("phone.join.go"),
    ),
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
      state.me?.round && note(say("phone.night.add_note")),
      joinForm(table, say("phone.seat.their_name"), unseated?.name),
    ],
    dock: submit("join", say("phone.join.go")),
  };
}

/** What may be changed of the seat in play, if anything. A guest's name is the night's to change. */
export function editable(table) {
  const { team, child } = asks(table);
  const inLobby = table.status === "lobby";
  const asked = {
    name: !isGuestInPlay(),
    team: team && (inLobby || table.status === "paused"),
    child: child && inLobby,
  };
  return table.me && Object.values(asked).some(Boolean) && asked;
}

export function editForm(table) {
  const asked = editable(table);
  if (!asked) return null;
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
    body: seatForm(part, { teams, child: asked.child }, asked.name && say("phone.join.name"), save),
    dock: submit("save", say("phone.seat.save")),
  };
}

function joinForm(table, label, name = "") {
  const entry = draft("join", state.code, { name, team_name: "", child: false });
  const part = (field) => ({
    value: field === "name" && !label ? name : entry.value[field],
    set: (value) => entry.set({ ...entry.value, [field]: value }),
  });
  const back = state.former.some(
    ({ player, name }) =>
      table.player(player)?.state === "left" &&
      !table.player(player).erased &&
      folded(name) === folded(part("name").value),
  );
  const { team, child } = back ? {} : asks(table);
  const send = async (fields) => (await join(fields)) && entry.clear();
  return [
    seatForm(part, { teams: team && teamChoice(table), child }, label, send),
    back && note(say("phone.join.back")),
  ];
}

/** With no `label`, the name is not asked for. */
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
    label &&
      field("name", label, name, { autocapitalize: "words", "data-focus": !name.value || null }),
    teams && teams.draw(team),
    child && tickBox("child", say("phone.join.child"), part("child")),
  );
}
