// Follows a session's stream, with `fetch` because EventSource cannot send a token.
import { backOff, bearer } from "./api.js";
import { API } from "./page.js";

const FIRST_VIEW_MS = 8000;
const SILENCE_MS = 20000; // The server sends a comment at least every 15 seconds.

/**
 * Calls `onView(view, isFirst)` with each view and `onOffline()` while the stream will not open,
 * until the returned function is called or `onRefused(status)` says that it never will.
 */
export function follow(id, token, { onView, onOffline, onRefused }) {
  let stopped = false;
  let connection;
  const hangUp = () => connection.abort();

  async function listen() {
    connection = new AbortController();
    let watchdog = setTimeout(hangUp, FIRST_VIEW_MS);
    const outcome = { views: 0 };
    try {
      const options = { headers: bearer(token), cache: "no-store", signal: connection.signal };
      const reply = await fetch(`${API}/sessions/${id}/stream`, options);
      if (!reply.ok) {
        // A proxy's own 404 during a deploy must not cost anyone their seat.
        const fromApi = reply.headers.get("Content-Type")?.includes("problem+json");
        return { ...outcome, status: fromApi && reply.status };
      }
      for await (const data of latestData(reply.body)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        if (data && !stopped) deliver(JSON.parse(data), outcome.views++ === 0);
      }
    } catch {
      // However it was cut, the answer is to open it again.
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    return outcome;
  }

  // Outside `listen`, so that a fault in a screen is reported and not taken for a cut.
  const deliver = (view, isFirst) => queueMicrotask(() => stopped || onView(view, isFirst));

  async function keepListening() {
    for (let failures = 0; !stopped; failures++) {
      const { views, status } = await listen();
      if (stopped) return;
      if (status === 401 || status === 404) return onRefused(status);
      if (views) failures = 0;
      if (!views || !navigator.onLine) onOffline();
      await backOff(failures);
    }
  }

  window.addEventListener("offline", hangUp);
  keepListening();
  return () => {
    stopped = true;
    window.removeEventListener("offline", hangUp);
    hangUp();
  };
}

/** For each chunk that arrives, the last whole `data` line in it, if it has one. */
async function* latestData(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop();
    yield lines
      .reverse()
      .find((line) => line.startsWith("data:"))
      ?.slice("data:".length);
  }
}
