// Try it now: a hostless table for one person, made, seated and started with no question asked.
import { randomKey, request } from "../../client/request.js";
import { GAMES } from "./games/index.js";
import { guests } from "./guests.js";
import { keep, keepTable, recall, recallTable } from "./memory.js";
import { API } from "./page.js";
import { enter } from "./session.js";
import { state, update } from "./state.js";
import { isUnderWay } from "./table.js";
import { plain } from "./words.js";

/**
 * A plan is kept before anything is sent, and each request's key comes from it. So a reload, or a
 * second tab, goes through the same steps to the same table.
 * @typedef {{key: string, language: string, name: string, guest: string, code?: string}} Plan
 * @typedef {import("../../client/request.js").Reply} Reply
 */

const BOT_PACE_SECONDS = 1;
const CONSOLE_MEMORY = "gamenight-console";

/** @type {(game: string, plan: Plan | null) => void} */
const keepPlan = (game, plan) => keep({ trials: { ...recall().trials, [game]: plan } });

/** @type {(reply: Reply) => boolean} */
const lacksKey = ({ error }) => error === "unauthorized" || error === "forbidden";

/** Whoever gave the console the creation key is not asked for it again. */
function knownKeys() {
  try {
    return [recall().createKey, JSON.parse(localStorage[CONSOLE_MEMORY]).create_key];
  } catch {
    return [recall().createKey];
  }
}

/** @type {(game: string, code: string) => Promise<boolean>} */
async function isStillOn(game, code) {
  const { id, token } = recallTable(code) ?? {};
  if (!id || !token) return false;
  const { body, passing } = await request("GET", `${API}/sessions/${id}`, { token });
  return passing || (body.game === game && isUnderWay(body));
}

/** @type {(game: string) => Promise<Plan>} */
async function planFor(game) {
  const language = document.documentElement.lang;
  /** @type {Plan | undefined} */
  const kept = recall().trials?.[game];
  if (kept?.language === language && (!kept.code || (await isStillOn(game, kept.code))))
    return kept;
  const { name = plain("phone.trial.name"), guest = randomKey() } = guests()[0] ?? {};
  const plan = { key: randomKey(), language, name, guest };
  keepPlan(game, plan);
  return plan;
}

/**
 * Resolves to the first reply that is a refusal, or else to the last.
 * @param {string} game
 * @param {Plan} plan
 * @param {string} [typedKey]
 * @returns {Promise<Reply>}
 */
async function carryOut(game, plan, typedKey) {
  const { options, bots = 0 } = GAMES[game].trial;
  const { language, name, guest } = plan;
  /** @type {(step: string, path: string, body: object, token?: string) => Promise<Reply>} */
  const post = (step, path, body, token) =>
    request("POST", `${API}/sessions${path}`, {
      key: `${plan.key}-${step}`,
      body,
      token,
      onRetry: () => update({ offline: true }),
    });
  /** @param {string} [key] */
  async function create(key) {
    const table = { game, options, shared_controls: true };
    const reply = await post("table", "", { ...table, language }, key);
    // The screens may speak a language that no built-in deck does.
    return reply.error === "invalid" ? post("any-table", "", table, key) : reply;
  }

  let reply = await create(typedKey);
  for (const key of typedKey ? [] : knownKeys())
    if (key && lacksKey(reply)) reply = await create(key);
  if (reply.error) return reply;
  if (typedKey) keep({ createKey: typedKey });
  const { id, code } = reply.body.session;
  reply = await post("seat", `/${id}/players`, { name, guest });
  if (reply.error) return reply;
  const { token, player } = reply.body;
  for (let bot = 0; bot < bots && !reply.error; bot++)
    reply = await post(`bot-${bot}`, `/${id}/bots`, { pace_seconds: BOT_PACE_SECONDS }, token);
  if (!reply.error) reply = await post("start", `/${id}/controls`, { type: "start" }, token);
  if (reply.error) return reply;
  keepTable(code, { id, token, seats: [{ token, guest, player: player.id, name: player.name }] });
  plan.code = code;
  keepPlan(game, plan);
  return reply;
}

/**
 * Leads to the table of `state.trial`: the one that is still being played, or else a new one.
 * @param {string} [typedKey] The server's creation key.
 */
export async function runTrial(typedKey) {
  const { game } = state.trial;
  const trial = { game };
  update({ trial, warning: null });
  const plan = await planFor(game);
  const reply = plan.code ? null : await carryOut(game, plan, typedKey);
  if (state.trial !== trial) return;
  if (!reply?.error) return enter(plan.code);
  const needsKey = lacksKey(reply);
  if (!reply.passing) keepPlan(game, null);
  const warning = needsKey ? typedKey && { code: "bad_key", field: "key" } : { code: reply.error };
  update({ trial: { game, needsKey, failed: true }, warning, offline: false });
}
