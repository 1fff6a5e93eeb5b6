// The way back to a table that the guest has left, for as long as its game is unfinished.
import { follow } from "../../../client/stream.js";
import { API } from "../page.js";
import { notify, state, update } from "../state.js";
import { primary } from "../widgets.js";
import { say } from "../words.js";
import { refuse, send } from "../writes.js";
import { keepNight } from "./nights.js";

/** @type {string | null} */
let watched = null;
let stop = () => {};

/** A guest's own stream does not tell when a game ends without them. */
export function watchLeftTable() {
  const id = (state.me && !state.code && state.night.left) || null;
  if (id === watched) return;
  stop();
  watched = id;
  state.left = null;
  if (!id) return;
  const forget = () => keepNight(state.night.id, { left: null });
  stop = follow([`${API}/sessions/${id}`], {
    token: null,
    onView: ({ status, name, code }) =>
      status === "finished" ? forget() : update({ left: name ?? code }),
    onDown: (why) => why === "gone" && forget(),
  });
}

/** The guest's stream then names the table, and the usher leads there. */
async function rejoin() {
  const { left, token } = state.night;
  const options = { token, body: { name: state.me.name } };
  const reply = await send({ kind: "rejoin" }, "POST", `/sessions/${left}/players`, options);
  if (reply.error) refuse(reply, notify);
  update();
}

/** @returns {unknown} */
export const rejoinButton = () =>
  state.night.left &&
  state.left &&
  primary("rejoin", say("phone.night.rejoin", { table: state.left }), rejoin);
