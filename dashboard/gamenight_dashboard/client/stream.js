// Follows the stream of a session or a night, with `fetch` because EventSource cannot send a token.
import { backOff, bearer, failure, request } from "./request.js";
import { queueForStream } from "./tabs.js";

const FIRST_VIEW_MS = 8000;
const POLL_MS = 1000;
const POLLS_FOR_A_STREAM = 15;
const SILENCE_MS = 20000; // The server sends a comment at least every 15 seconds.

/**
 * Why no views are coming. "idle" is no fault: the tab is hidden, or the stream is about to be
 * opened again. "gone" and "refused" are the API's last word.
 * @typedef {"idle" | "offline" | "gone" | "refused"} Down
 *
 * @typedef {object} Follower
 * @property {string | null} token
 * @property {(view: any, isFirst: boolean) => void} onView `isFirst` of its connection.
 * @property {(why: Down) => void} onDown
 * @property {(room: any) => void} [onRoom] For a session: also hear of the room round it.
 *
 * @typedef {(url: string, follower: Follower, stop: AbortSignal) => Promise<Down>} Reader
 */

/** @type {Record<string, Down | undefined>} */
const LAST_WORDS = { not_found: "gone", unauthorized: "refused", forbidden: "refused" };

/**
 * Follows the first of these sessions or nights that exists. A hidden tab hangs up, and one that
 * is shown beside too many others polls: see `tabs.js`.
 * @param {string[]} urls
 * @param {Follower} follower
 * @returns {() => void} Stops following.
 */
export function follow(urls, follower) {
  let shown = new AbortController();
  let reading = new AbortController();

  function followWhileShown() {
    hangUp();
    if (document.hidden) return follower.onDown("idle");
    shown = new AbortController();
    queueForStream((mayStream) => keepReading(mayStream ? listen : poll), shown.signal);
  }

  /** @param {Reader} read */
  async function keepReading(read) {
    reading.abort();
    const { signal } = (reading = new AbortController());
    for (let failures = 0; !signal.aborted; failures++) {
      const why = await readFirst(urls, (url) => read(url, follower, signal), signal);
      if (signal.aborted) return;
      if (why === "gone" || why === "refused") stop();
      if (why === "idle") failures = 0;
      follower.onDown(navigator.onLine || why !== "idle" ? why : "offline");
      await backOff(failures);
    }
  }

  function hangUp() {
    shown.abort();
    reading.abort();
  }

  function stop() {
    document.removeEventListener("visibilitychange", followWhileShown);
    hangUp();
  }

  document.addEventListener("visibilitychange", followWhileShown);
  followWhileShown();
  return stop;
}

/**
 * @param {string[]} urls
 * @param {(url: string) => Promise<Down>} read
 * @param {AbortSignal} stop
 * @returns {Promise<Down>}
 */
async function readFirst(urls, read, stop) {
  for (const url of urls) {
    const why = await read(url);
    if (why !== "gone" || stop.aborted) return why;
  }
  return "gone";
}

/**
 * Asks for the view again and again, until that fails.
 * @type {(url: string, follower: Follower, stop: AbortSignal, times?: number) => Promise<Down>}
 */
async function poll(url, { token, onView, onRoom }, stop, times = Infinity) {
  let version = null;
  while (!stop.aborted && times--) {
    const { body: view, error } = await request("GET", url, { token, once: true });
    if (error) return LAST_WORDS[error] ?? "offline";
    const isFirst = version === null;
    if (view.version !== version) queueMicrotask(() => stop.aborted || onView(view, isFirst));
    version = view.version;
    const room = onRoom && (await request("GET", `${url}/room`, { token, once: true }));
    if (room && !room.error) queueMicrotask(() => stop.aborted || onRoom(room.body));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return "idle";
}

/**
 * Reads one connection to its end.
 * @type {Reader}
 */
async function listen(url, follower, stop) {
  const { token, onView, onRoom } = follower;
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let watchdog = setTimeout(hangUp, FIRST_VIEW_MS);
  let views = 0;
  stop.addEventListener("abort", hangUp);
  window.addEventListener("offline", hangUp);
  try {
    const response = await fetch(`${url}/stream${onRoom ? "?room=true" : ""}`, {
      headers: { Accept: "text/event-stream", ...bearer(token) },
      cache: "no-store",
      signal: connection.signal,
    });
    // There may be no stream for this address until another closes, so the page goes on without.
    if (response.status === 429) return await poll(url, follower, stop, POLLS_FOR_A_STREAM);
    if (!response.ok) {
      const { code } = (await failure(response)).body;
      if (code !== "invalid" || !onRoom) return LAST_WORDS[code] ?? "offline";
      // During an upgrade, a replica of release 1.0 knows of no room.
      clearTimeout(watchdog);
      onRoom(null);
      return await listen(url, { ...follower, onRoom: undefined }, stop);
    }
    for await (const { state, room } of latestData(/** @type {ReadableStream} */ (response.body))) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const isFirst = state ? views++ === 0 : false;
      // Outside this `try`, so that a fault in a screen is reported and not taken for a cut.
      if (state) queueMicrotask(() => stop.aborted || onView(JSON.parse(state), isFirst));
      if (room) queueMicrotask(() => stop.aborted || onRoom?.(JSON.parse(room)));
    }
  } catch {
    // However it was cut, the answer is to open it again.
  } finally {
    clearTimeout(watchdog);
    stop.removeEventListener("abort", hangUp);
    window.removeEventListener("offline", hangUp);
    hangUp();
  }
  return views ? "idle" : "offline";
}

/**
 * For each chunk that arrives, the last whole `data` line of each kind of event in it.
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<Record<string, string | undefined>>}
 */
async function* latestData(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  let event = "state";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    /** @type {Record<string, string>} */
    const latest = {};
    for (const line of lines) {
      if (line.startsWith("event:")) event = line.slice("event:".length).trim();
      if (line.startsWith("data:")) latest[event] = line.slice("data:".length);
    }
    yield latest;
  }
}
