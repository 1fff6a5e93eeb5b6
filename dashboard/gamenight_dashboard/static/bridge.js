// Carries the API's stream into Dash's Stores, and their requests to the API. See bridge.py.
(() => {
  const PAINT_MS = 5000;
  const ROOM_MS = 3000;
  const REST_MS = 15000;

  let api = "";
  let client = null;
  let following = { name: "null" };
  let link = "idle";
  let streamed = "idle";
  const retrying = new Set();
  let requests = Promise.resolve();
  let latestRead = null;
  const paint = { paced: false, newest: null, behind: false, retry: null, overdue: false };

  const store = (id, data) => window.dash_clientside.set_props(id, { data });

  function setLink(ofStream = streamed) {
    streamed = ofStream;
    const stuck = retrying.size || paint.overdue;
    const state = stuck && ["idle", "live"].includes(streamed) ? "offline" : streamed;
    if (state === link) return;
    // A style sheet can say "offline" when no callback could be reached.
    document.documentElement.dataset.link = state;
    store("link", (link = state));
  }

  // Dash drops a callback's result when a newer call is made, so a busy stream would never be
  // painted. A page that reports each paint gets one view at a time, and a failed one again.
  function offer() {
    paint.behind = false;
    if (paint.paced) paint.retry = setTimeout(offerAgain, PAINT_MS);
    paint.room = paint.newest?.room;
    store("view", paint.newest);
  }

  function offerAgain() {
    paint.overdue = true;
    setLink();
    offer();
  }

  function keep(view) {
    paint.newest = view;
    if (paint.retry) paint.behind = true;
    else offer();
  }

  function show(view) {
    document.dispatchEvent(new CustomEvent("gamenight:view", { detail: view }));
    keep(following.room ? { ...view, room: following.room } : view);
    setLink("live");
  }

  function showRoom(room) {
    clearTimeout(following.lapse);
    Object.assign(following, { room, lapse: null });
    document.dispatchEvent(new CustomEvent("gamenight:room", { detail: room }));
    if (!paint.newest || streamed !== "live") return;
    paint.newest = { ...paint.newest, room };
    if (!paint.retry && roomLooksDifferent()) offer();
  }

  // A page that reports each paint may say which players, and which turn's tally, it `heeds`.
  function roomLooksDifferent() {
    const { heeds } = paint;
    const look = (room) => {
      if (!heeds) return JSON.stringify(room ?? null);
      const away = heeds.players.filter((player) => room && !room.connected.includes(player));
      const tally = room?.last?.answers && room.last.turn === heeds.turn ? room.last : null;
      return JSON.stringify([room?.audience ?? 0, away, tally]);
    };
    return look(paint.room) !== look(paint.newest?.room);
  }

  function lose(why) {
    // The room outlasts a quick reconnection, but the next replica may never send another.
    if (following.room && !following.lapse) following.lapse = setTimeout(showRoom, ROOM_MS, null);
    setLink(why);
    if (why !== "gone" || !paint.newest) return;
    keep(null);
    // The console takes its replies as events, and may be about to hear of its own deletion.
    if (paint.paced) store("reply", null);
  }

  function cutShort({ status, body }, { tag, keep }) {
    if (!keep) return { status, body, tag };
    const lengths = {};
    const cut = (name, value) => {
      if (!Array.isArray(value) || !(name in keep)) return value;
      lengths[name] = value.length;
      return value.slice(0, keep[name]);
    };
    return { status, body: JSON.parse(JSON.stringify(body, cut)), tag, lengths };
  }

  async function send(asked, stepAside) {
    const { method, path, body, file, token, key } = asked;
    const onRetry = () => {
      retrying.add(key);
      setLink();
      stepAside();
    };
    const options = { body: file ?? body, token, key, onRetry };
    const reply = await client.request(method, api + path, options);
    retrying.delete(key);
    setLink();
    return cutShort(reply, asked);
  }

  async function sendInOrder(list, stepAside) {
    const replies = [];
    for (const request of list) {
      replies.push(await send(request, stepAside));
      const { status } = replies[replies.length - 1];
      if (status === 0 || status >= 400) break;
    }
    answer(replies);
    const [first] = list;
    if (first === latestRead && mayYetCome(replies[0])) insist(first, replies[0]);
  }

  // A Store keeps only the last of two replies that come together, so each is an event too.
  function answer(all) {
    const brief = ({ status, body }) => (all.length > 1 ? { status, body } : { status });
    const reply = { ...all[all.length - 1], all: all.map(brief) };
    document.dispatchEvent(new CustomEvent("gamenight:reply", { detail: reply }));
    store("reply", reply);
  }

  const inTurn = (task) => (requests = requests.then(task));
  const mayYetCome = ({ status }) => status === 0 || status === 429 || status >= 500;

  // The last thing that a page asked to read, such as a recap, is asked for until it comes.
  async function insist(read, { status }, failures = 0) {
    if (status === 429) await new Promise((resolve) => setTimeout(resolve, REST_MS));
    else await client.backOff(failures);
    inTurn(async () => {
      if (read !== latestRead) return;
      const reply = await client.request("GET", api + read.path, { token: read.token, once: true });
      if (mayYetCome(reply)) insist(read, reply, failures + 1);
      else answer([cutShort(reply, read)]);
    });
  }

  window.dash_clientside = {
    ...window.dash_clientside,
    bridge: {
      // Dash does not wait for a module script, but every other callback waits for this one.
      async open(roots) {
        const load = (name) => import(`${roots.modules}/client/${name}.js`);
        client = Object.assign({}, ...(await Promise.all(["request", "stream"].map(load))));
        api = roots.api;
        return {
          origin: location.origin,
          path: history.state?.path ?? location.pathname,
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
        clearTimeout(following.lapse);
        following = { name };
        setLink("idle");
        if (!target) return;
        const urls = target.paths.map((path) => api + path);
        const follower = { token: target.token, onView: show, onDown: lose };
        if (target.room) follower.onRoom = showRoom;
        following.stop = client.follow(urls, follower);
      },
      painted(shown) {
        clearTimeout(paint.retry);
        Object.assign(paint, { paced: true, retry: null, overdue: false, heeds: shown?.heeds });
        setLink();
        if (paint.behind || roomLooksDifferent()) offer();
      },
      speak(language) {
        if (language) document.documentElement.lang = language;
      },
      request(asked) {
        const list = [asked ?? []].flat();
        if (list.length === 1 && list[0].method === "GET") [latestRead] = list;
        // Requests leave in order, but one that has to be tried again lets the next go by.
        if (list.length) inTurn(() => new Promise((next) => sendInOrder(list, next).then(next)));
      },
    },
  };
})();
