// Plays both games and a night through a generated client, then reads from a later release.

import createClient from "openapi-fetch";
import type { components, paths, webhooks } from "./generated.js";

declare const process: { argv: string[] };
type Schemas = components["schemas"];

const [server, laterServer, receiver] = process.argv.slice(2);
const [api, later] = [server, laterServer].map((baseUrl) => createClient<paths>({ baseUrl }));

const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });
const seatAt = (session_id: string, token: string) => ({
  params: { path: { session_id } },
  headers: bearer(token),
});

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

async function playOut([...seats]: ReturnType<typeof seatAt>[]) {
  for (const seat of seats) {
    const view = await ok(api.GET("/api/v1/sessions/{session_id}", seat));
    const body = choose(view);
    if (body) await ok(api.POST("/api/v1/sessions/{session_id}/moves", { ...seat, body }));
    if (!view.result) seats.push(seat);
  }
}

async function play(body: Schemas["NewSession"]) {
  const { session, token } = await ok(api.POST("/api/v1/sessions", { body }));
  const params = { path: { session_id: session.id } };
  const as = (token: string) => seatAt(session.id, token);
  const control = (body: Schemas["Control"]) =>
    api.POST("/api/v1/sessions/{session_id}/controls", { ...as(token), body });
  const players = [];
  for (const name of ["Ana", "Bo", "Cléo"]) {
    const joined = api.POST("/api/v1/sessions/{session_id}/players", { params, body: { name } });
    players.push(as((await ok(joined)).token));
  }
  const { error } = await control({ type: "pause" });
  await ok(control({ type: "start" }));
  await playOut(players);
  const turns = await ok(api.GET("/api/v1/sessions/{session_id}/turns", { params }));
  return { id: session.id, refusal: error?.code, turns: turns.items.length };
}

async function runNight() {
  const { night, token } = await ok(api.POST("/api/v1/nights", { body: { name: "Friday" } }));
  const params = { path: { night_id: night.id } };
  const host = { params, headers: bearer(token) };
  const control = (body: Schemas["NightControl"]) =>
    ok(api.POST("/api/v1/nights/{night_id}/controls", { ...host, body }));
  const { secret } = await ok(
    api.POST("/api/v1/nights/{night_id}/webhooks", { ...host, body: { url: receiver } }),
  );
  const guests = [];
  for (const name of ["Ana", "Bo", "Cléo", "Dev", "Emre", "Fay"]) {
    guests.push(await ok(api.POST("/api/v1/nights/{night_id}/guests", { params, body: { name } })));
  }
  const told = [];
  for (const setup of GAMES) {
    const body = { ...setup, table_size: 3 };
    await ok(api.POST("/api/v1/nights/{night_id}/rounds", { ...host, body }));
    await control({ type: "start" });
    const seats = [];
    for (const { token } of guests) {
      const me = { params: { path: { ...params.path, guest_id: "me" } }, headers: bearer(token) };
      const { table } = await ok(api.GET("/api/v1/nights/{night_id}/guests/{guest_id}", me));
      if (table) seats.push(seatAt(table, token));
    }
    await playOut(seats);
    const log = await ok(api.GET("/api/v1/sessions/{session_id}/events", seats[0]));
    const record = log.items.find((event) => event.type === "turn_settled")?.record;
    if (record?.game === "affinity") told.push(record.text);
    if (record?.game === "aficionado") told.push(record.solution);
  }
  const { standings } = await control({ type: "finish" });
  return { id: night.id, secret, games: standings.map((row) => row.games), told };
}

// A receiver has types for what it is sent.
type Sent = webhooks["sessionEvent"]["post"]["requestBody"]["content"]["application/json"];
export const firstName = ({ data }: Sent): string | undefined => data.event.players?.[0].name;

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

const GAMES = [
  { game: "affinity", options: { harmony_goal: 4, discord_goal: 4, reveal_seconds: 0 } },
  { game: "aficionado", options: { target: 3, reveal_seconds: 0 } },
] as const;

const played = [await play(GAMES[0]), await play(GAMES[1])];
console.log(JSON.stringify({ played, night: await runNight(), later: await readLaterRelease() }));
