// Carries the API's stream into Dash's Stores, and their requests to the API. See bridge.py.
(() => {
  const SILENCE_MS = 25000; // The stream sends a comment at least every 15 seconds.
  const REQUEST_MS = 10000;
  const PAINT_MS = 5000;
  const ATTEMPTS = 5;
  const UNREACHABLE = { status: 0, body: { code: "offline" } };

  let api = "";
  let following = { name: "null", stop: new AbortController() };
  let link = "idle";
  let requests = Promise.resolve();
  let wake = () => {};
  const paint = { paced: false, newest: null, behind: false, retry: null };

  const store = (id, data) => window.dash_clientside.set_props(id, { data });
  const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});
  const backoff = (failures) => Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);

  function setLink(state) {
    if (state === link) return;
    // A style sheet can say "offline" when no callback could be reached.
    document.documentElement.dataset.link = state;
    store("link", (link = state));
  }

  // Dash drops a callback's result when a newer call is made, so a busy stream would never be
  // painted. A page that reports each paint gets one view at a time, and a failed one again.
  function offer() {
    paint.behind = false;
    if (paint.paced) paint.retry = setTimeout(offer, PAINT_MS);
    store("view", paint.newest);
  }

  function show(view) {
    document.dispatchEvent(new CustomEvent("gamenight:view", { detail: view }));
    paint.newest = view;
    if (paint.retry) paint.behind = true;
    else offer();
    setLink("live");
  }

  // Reads one connection to its end, and gives the status that it opened with.
  async function stream(path, token, stop) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    let watchdog = setTimeout(hangUp, REQUEST_MS);
    stop.addEventListener("abort", hangUp);
    window.addEventListener("offline", hangUp);
    try {
      const reply = await fetch(`${api}${path}/stream`, {
        headers: { Accept: "text/event-stream", ...bearer(token) },
        cache: "no-store",
        signal: connection.signal,
      });
      if (!reply.ok) return reply.status;
      const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop();
        const newest = lines.filter((line) => line.startsWith("data:")).pop();
        if (newest && !stop.aborted) show(JSON.parse(newest.slice(5)));
      }
      return 200;
    } catch {
      return 0;
    } finally {
      clearTimeout(watchdog);
      stop.removeEventListener("abort", hangUp);
      window.removeEventListener("offline", hangUp);
    }
  }

  async function keepFollowing({ paths, token }, stop) {
    for (let failures = 0; ; failures++) {
      let status;
      for (const path of paths) {
        status = await stream(path, token, stop);
        if (status !== 404 || stop.aborted) break;
      }
      if (stop.aborted) return;
      if (status === 404) return setLink("gone");
      if (status === 401 || status === 403) return setLink("refused");
      // A stream that the server ends is reopened at once, with no word of being offline.
      if (status === 200) failures = 0;
      else setLink("offline");
      await new Promise((resume) => setTimeout((wake = resume), backoff(failures)));
      if (stop.aborted) return;
    }
  }

  async function attempt({ method, path, body, file, token, key }) {
    const headers = bearer(token);
    if (method === "POST") headers["Idempotency-Key"] = key;
    if (file || body) headers["Content-Type"] = file ? "application/octet-stream" : "application/json";
    try {
      const reply = await fetch(api + path, {
        method,
        headers,
        body: file ?? (body ? JSON.stringify(body) : undefined),
        signal: AbortSignal.timeout(REQUEST_MS * (file ? 6 : 1)),
      });
      const isJson = reply.headers.get("Content-Type")?.includes("json") && reply.status !== 204;
      const other = reply.ok ? null : { code: reply.status === 413 ? "too_large" : "unavailable" };
      return { status: reply.status, body: isJson ? await reply.json() : other };
    } catch {
      return UNREACHABLE;
    }
  }

  // The key makes a retry safe: the API acts once, however often it is asked.
  async function send(asked) {
    const request = { ...asked, key: asked.key ?? crypto.getRandomValues(new Uint32Array(6)).join("-") };
    for (let failures = 1; ; failures++) {
      const reply = await attempt(request);
      const passing = reply.status === 0 || reply.status >= 502;
      if (!passing || failures === ATTEMPTS) return { ...reply, tag: request.tag };
      await new Promise((resume) => setTimeout(resume, backoff(failures)));
    }
  }

  async function sendInOrder(list) {
    const replies = [];
    for (const request of list) {
      replies.push(await send(request));
      const { status } = replies.at(-1);
      if (status === 0 || status >= 400) break;
    }
    store("reply", { ...replies.at(-1), all: replies });
  }

  window.addEventListener("online", () => wake());

  window.gamenight = { call: send }; // For file transfers, which stay out of Python.

  window.dash_clientside = {
    ...window.dash_clientside,
    bridge: {
      open(root) {
        api = root;
        return {
          origin: location.origin,
          path: location.pathname,
          query: Object.fromEntries(new URLSearchParams(location.search)),
          fragment: location.hash.slice(1),
          languages: [...navigator.languages],
          rem: parseFloat(getComputedStyle(document.documentElement).fontSize),
        };
      },
      follow(target) {
        const name = JSON.stringify(target);
        if (name === following.name) return;
        following.stop.abort();
        following = { name, stop: new AbortController() };
        setLink("idle");
        if (target) keepFollowing(target, following.stop.signal);
      },
      painted() {
        clearTimeout(paint.retry);
        Object.assign(paint, { paced: true, retry: null });
        if (paint.behind) offer();
      },
      speak(language) {
        if (language) document.documentElement.lang = language;
      },
      request(asked) {
        const list = [asked ?? []].flat();
        if (list.length) requests = requests.then(() => sendInOrder(list));
      },
    },
  };
})();
