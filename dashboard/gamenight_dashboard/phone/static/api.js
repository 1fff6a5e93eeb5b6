// Requests to the API. Each keeps its idempotency key through its retries, so it acts once.
import { API } from "./page.js";

const ATTEMPT_MS = 6000;
const PATIENCE_MS = 45000;

export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** `crypto.randomUUID` needs a secure context, which a LAN address is not. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** Waits longer after each failure, but no longer once the network is back. */
export function backOff(failures) {
  return new Promise((resolve) => {
    const timer = setTimeout(done, Math.min(200 * 2 ** failures, 3000) * (1 - Math.random() / 2));
    window.addEventListener("online", done);
    function done() {
      clearTimeout(timer);
      window.removeEventListener("online", done);
      resolve();
    }
  });
}

async function attempt(method, path, { token, body, key }) {
  const headers = bearer(token);
  if (body) headers["Content-Type"] = "application/json";
  if (method === "POST") headers["Idempotency-Key"] = key;
  const tooSlow = new AbortController();
  const timer = setTimeout(() => tooSlow.abort(), ATTEMPT_MS);
  try {
    const options = {
      method,
      headers,
      body: JSON.stringify(body),
      cache: "no-store",
      signal: tooSlow.signal,
    };
    const reply = await fetch(API + path, options);
    if (reply.ok) return { body: reply.status === 204 ? null : await reply.json() };
    const problem = await reply.json().catch(() => ({}));
    const soon = reply.status === 429 && Number(reply.headers.get("Retry-After")) <= 2;
    const passing = soon || reply.status >= 502;
    return { error: problem.code ?? (passing ? "unavailable" : "unknown"), passing };
  } catch {
    return { error: "offline", passing: true };
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to `{body}`, or to `{error}` with its code, and `passing` if the API never answered. */
export async function request(method, path, { key = randomKey(), onRetry, ...rest }) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    const reply = await attempt(method, path, { key, ...rest });
    if (!reply.passing || performance.now() > giveUpAt) return reply;
    onRetry();
    await backOff(failures);
  }
}
