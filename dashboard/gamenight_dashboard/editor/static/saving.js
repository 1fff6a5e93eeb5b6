// Brings the page and the server into step, one request at a time.
import { backOff, request } from "../../client/request.js";
import { acknowledge, DETAILS, dropRemoval, isNew, rebase, sendable, shown, textOf } from "./edits.js";
import { DECK_URL } from "./page.js";
import { shelve } from "./shelf.js";
import { changed, state } from "./state.js";

/**
 * @typedef {import("../../client/request.js").Reply} Reply
 * @typedef {import("./state.js").Note} Note
 * @typedef {[string, import("./state.js").Edit][]} Batch
 */

const FINAL = ["not_found", "unauthorized", "forbidden"];
// These may last for hours, and each try reads the whole deck. An edit is still tried at once.
const LASTING = ["storage_full", "share_spent", "rate_limited"];
const REST_MS = 15000;

let isStale = true;
let isReviewed = false;
// After a refusal that names no card, this finds the edit to blame.
let oneAtATime = false;
let isWaiting = false;
let failures = 0;
/** @type {Promise<void> | undefined} */
let running;

/** Resolves once there is nothing more to send, or there is `trouble`. It retries by itself. */
export function sync() {
  running ??= work().finally(() => (running = undefined));
  return running;
}

/** Whether the server has answered the edits so far, if only to refuse them for now. */
export const isAnswered = () => !state.trouble || LASTING.includes(state.trouble);

/** The deck may have been changed by another hand. */
export function refresh() {
  isStale = true;
  return sync();
}

async function work() {
  for (;;) {
    const batch = sendable().slice(0, oneAtATime ? 1 : undefined);
    if (!isStale && !batch.length && (isReviewed || !state.token)) break;
    state.saving = true;
    changed();
    state.trouble = await (isStale ? load() : save(batch));
    if (state.trouble) break;
    if (state.report?.isTrouble) state.report = undefined;
  }
  if (!state.trouble) failures = 0;
  if (state.trouble && !FINAL.includes(state.trouble)) retry();
  state.saving = oneAtATime = false;
  changed();
}

async function retry() {
  if (isWaiting) return;
  isWaiting = true;
  if (LASTING.includes(state.trouble ?? "")) await new Promise((go) => setTimeout(go, REST_MS));
  else await backOff(++failures);
  isWaiting = false;
  refresh();
}

/** A proxy weakens the tag of what it compresses. @param {Reply} reply */
const tagOf = ({ etag }) => etag?.replace("W/", "");

/** @returns {Promise<string | undefined>} The trouble. */
async function load() {
  isStale = false;
  const reply = await request("GET", `${DECK_URL}/cards`, { token: state.token, once: true });
  if (reply.error) {
    isStale = true;
    return reply.error;
  }
  /** @type {{deck: import("./state.js").Deck, columns: string[], items: {id: string}[]}} */
  const { deck, columns, items } = reply.body;
  if (tagOf(reply) !== state.etag) isReviewed = false;
  state.etag = tagOf(reply);
  Object.assign(state, { deck, columns, cards: new Map(items.map((card) => [card.id, card])) });
  if (state.token) shelve(deck, state.token);
  rebase();
}

/** With an empty batch, this only fetches the warnings. @param {Batch} batch */
async function save(batch) {
  const added = batch.filter(([id]) => isNew(id));
  const others = batch.filter(([id]) => !isNew(id) && id !== DETAILS);
  const kept = others.filter(([, { removed }]) => !removed);
  const body = {
    ...new Map(batch).get(DETAILS)?.cells,
    add: added.map(([, { cells }]) => cells),
    change: Object.fromEntries(kept.map(([id, { cells }]) => [id, cells])),
    remove: others.filter(([, { removed }]) => removed).map(([id]) => id),
  };
  const before = new Map(state.edits);
  for (const [id] of added) Object.assign(before.get(id) ?? {}, { sent: true });
  changed();
  const { token, etag } = state;
  const reply = await request("PATCH", DECK_URL, { token, body, etag, once: true });

  /** An edit that was typed over meanwhile gets its own try. @type {Hold} */
  const hold = (id, errors) =>
    before.get(id)?.removed
      ? keepCard(id, errors)
      : Object.assign(before.get(id) ?? {}, { errors, refusedAt: state.etag, sent: false });
  const ids = added.map(([id]) => id);
  if (!reply.error) accept(batch, ids, reply, hold);
  else if (reply.error === "deck_changed") isStale = true;
  else if (batch.length && [413, 422].includes(reply.status)) refuse(batch, ids, reply, hold);
  else return reply.error;
}

/** @typedef {(id: string, errors: Note[]) => unknown} Hold */

/**
 * A removal that was held would happen later, by surprise.
 * @type {(id: string, notes: Note[]) => void}
 */
function keepCard(id, notes) {
  dropRemoval(id);
  state.refusal = { key: ".bin.refused", values: { text: textOf(shown(id)) }, notes };
}

/** @type {(batch: Batch, added: string[], reply: Reply, hold: Hold) => void} */
function accept(batch, added, reply, hold) {
  /** @type {Note[]} */
  const warnings = reply.body.warnings;
  const isOfDropped = (/** @type {Note} */ { row }) => row && !reply.body.added[row - 1];
  state.warnings = warnings.filter((note) => !isOfDropped(note));
  [state.deck, state.etag, isReviewed] = [reply.body.deck, tagOf(reply), true];
  if (!batch.length) return;
  for (const [id, sent] of batch) {
    const place = added.indexOf(id);
    const savedId = place < 0 ? id : reply.body.added[place];
    if (savedId) acknowledge(id, sent, savedId);
    else hold(id, warnings.filter(({ row }) => row === place + 1));
  }
  // The console's copy is of the file that was uploaded.
  shelve(reply.body.deck, state.token ?? "", { warnings: [], warning_count: 0 });
  // The server tidies what it is sent.
  isStale = true;
}

/** @type {(batch: Batch, added: string[], reply: Reply, hold: Hold) => void} */
function refuse(batch, added, reply, hold) {
  /** @type {Note[]} */
  const errors = reply.error === "invalid_deck" ? reply.body.errors : [{ code: reply.error }];
  if (batch.length === 1) return void hold(batch[0][0], errors);
  oneAtATime = true;
  for (const [id] of batch) {
    const own = errors.filter(({ row, card }) => (row ? added[row - 1] : card) === id);
    if (!own.length) continue;
    hold(id, own);
    oneAtATime = false;
  }
}
