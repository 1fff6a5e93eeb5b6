// Plays both games through a generated client, then reads from a later release.

import createClient from "openapi-fetch";
import type { components, paths } from "./generated.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const [api, later] = process.argv.slice(2).map((baseUrl) => createClient<paths>({ baseUrl }));

async function ok<Data>(reply: Promise<{ data?: Data; error?: unknown }>): Promise<Data> {
  const { data, error } = await reply;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

function choose({ you, board, turn }: Schemas["View"]): Schemas["Move"] | undefined {
  if (you?.game === "affinity" && board?.game === "affinity") {
    if (you.actions.includes("compose") && you.hand) {
      const { beginning, middle, end } = you.hand;
      const cards = { beginning: beginning[0].id, middle: middle[0].id, end: end[0].id };
      return { type: "compose", ...cards, turn };
    }
    if (you.actions.includes("guess")) return { type: "guess", emotion: board.emotions[0], turn };
  }
  if (you?.game === "aficionado" && board?.game === "aficionado") {
    if (you.actions.includes("choose") && you.riddles) {
      return { type: "choose", riddle: you.riddles[0].id };
    }
    if (you.actions.includes("read")) return { type: "read", part: board.parts.length + 1 };
    if (you.actions.includes("buzz")) return { type: "buzz" };
    if (you.actions.includes("judge") && board.floor) {
      return { type: "judge", player: board.floor, correct: true };
    }
  }
}

async function play(body: Schemas["NewSession"]) {
  const { session, token } = await ok(api.POST("/api/v1/sessions", { body }));
  const params = { path: { session_id: session.id } };
  const as = (token: string) => ({ params, headers: { Authorization: `Bearer ${token}` } });
  const control = (body: Schemas["Control"]) =>
    api.POST("/api/v1/sessions/{session_id}/controls", { ...as(token), body });
  const players = [];
  for (const name of ["Ana", "Bo", "Cléo"]) {
    const joined = api.POST("/api/v1/sessions/{session_id}/players", { params, body: { name } });
    players.push(as((await ok(joined)).token));
  }
  const { error } = await control({ type: "pause" });
  let view = await ok(control({ type: "start" }));
  while (!view.result) {
    for (const player of players) {
      view = await ok(api.GET("/api/v1/sessions/{session_id}", player));
      const body = choose(view);
      if (!body) continue;
      view = await ok(api.POST("/api/v1/sessions/{session_id}/moves", { ...player, body }));
    }
  }
  const turns = await ok(api.GET("/api/v1/sessions/{session_id}/turns", { params }));
  return { id: session.id, refusal: error?.code, turns: turns.items.length };
}

async function readLaterRelease() {
  const known = { params: { path: { session_id: "known" } } };
  const mixed = { params: { path: { night_id: "mixed" } } };
  const { phase, board } = await ok(later.GET("/api/v1/sessions/{session_id}", known));
  const events = await ok(later.GET("/api/v1/sessions/{session_id}/events", known));
  const games = await ok(later.GET("/api/v1/games"));
  const night = await ok(later.GET("/api/v1/nights/{night_id}", mixed));
  return {
    phase,
    jokers: board?.game === "affinity" && board.jokers,
    event: events.items.at(-1)?.type,
    game: games.items.at(-1)?.options.game,
    boards: night.tables.map((table) => table.board?.game),
  };
}

// @ts-expect-error The types are not so loose that a guess can do without its emotion.
export const incomplete: Schemas["Move"] = { type: "guess" };

const played = [
  await play({
    game: "affinity",
    options: { harmony_goal: 4, discord_goal: 4, reveal_seconds: 0 },
  }),
  await play({ game: "aficionado", options: { target: 3, reveal_seconds: 0 } }),
];
console.log(JSON.stringify({ played, later: await readLaterRelease() }));
