// Carries the API's stream into Dash's Stores, and their requests to the API. See bridge.py.
(() => {
  const PAINT_MS = 5000;

  let api = "";
  let client = null;
  let following = { name: "null" };
  let link = "idle";
  let streamed = "idle";
  let retrying = false;
  let requests = Promise.resolve();
  const paint = { paced: false, newest: null, behind: false, retry: null };

  const store = (id, data) => window.dash_clientside.set_props(id, { data });

  function setLink(ofStream = streamed) {
    streamed = ofStream;
    const state = retrying && ["idle", "live"].includes(streamed) ? "offline" : streamed;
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

  async function send({ method, path, body, file, token, key, tag }) {
    const tell = (kept) => {
      retrying = kept;
      setLink();
    };
    const options = { body: file ?? body, token, key, onRetry: () => tell(true) };
    const reply = await client.request(method, api + path, options);
    tell(false);
    return { status: reply.status, body: reply.body, tag };
  }

  async function sendInOrder(list) {
    const replies = [];
    for (const request of list) {
      replies.push(await send(request));
      const { status } = replies[replies.length - 1];
      if (status === 0 || status >= 400) break;
    }
    store("reply", { ...replies[replies.length - 1], all: replies });
  }

  window.dash_clientside = {
    ...window.dash_clientside,
    bridge: {
      // Dash does not wait for a module script, but every other callback waits for this one.
      async open(roots) {
        const load = (name) => import(`${roots.modules}/client/${name}.js`);
        const [{ request }, { follow }] = await Promise.all([load("request"), load("stream")]);
        client = { request, follow };
        api = roots.api;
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
        following.stop?.();
        following = { name };
        setLink("idle");
        if (!target) return;
        const urls = target.paths.map((path) => api + path);
        const follower = { token: target.token, onView: show, onDown: setLink };
        following.stop = client.follow(urls, follower);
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
