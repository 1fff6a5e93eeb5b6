// Carries taps and replies to Python. Dash drops a callback that is overtaken by another, so
// one runs at a time, and an event stays here until Python says that it has handled it.
(() => {
  const PATIENCE_MS = 6000;
  const CLOSE = { name: "intents.close" };
  const TOO_MUCH = "too_much";

  let events = [];
  let number = 0;
  let round = 0;
  let stale = false;
  let running = null;
  let patience = PATIENCE_MS;
  let link = "idle";
  // The view that Python last had, and those that have come since.
  let views = [null];
  let unshown = [];

  const setProps = (id, props) => window.dash_clientside.set_props(id, props);

  // The page cannot ask Python to say that Python is out of reach.
  function showOffline(overdue) {
    setProps("offline", { hidden: !overdue && navigator.onLine && link !== "offline" });
  }

  function without(value, [name, ...deeper]) {
    return value && { ...value, [name]: deeper.length ? without(value[name], deeper) : undefined };
  }

  const look = (view) => JSON.stringify(unshown.reduce(without, view));

  function flush() {
    if (running) return;
    // Not just the first and the last: a callback reads its view a moment after it is set off.
    stale ||= new Set(views.map(look)).size > 1;
    views = views.slice(-1);
    if (!stale || !navigator.onLine) return;
    stale = false;
    running = setTimeout(giveUp, patience);
    setProps("inbox", { data: { round: ++round, events } });
  }

  function giveUp() {
    patience = Math.min(patience * 1.5, PATIENCE_MS * 4);
    showOffline(true);
    restart();
  }

  function restart() {
    clearTimeout(running);
    running = null;
    post();
  }

  function post(event) {
    if (event) events = [...events, { ...event, number: ++number }];
    stale = true;
    flush();
  }

  function arrive() {
    const args = { query: location.search.slice(1), fragment: location.hash.slice(1) };
    // A private link's token must not stay in the address bar or the history.
    history.replaceState(history.state, "", location.pathname + location.search);
    post({ tap: { name: "arriving.arrive", args } });
  }

  function takeFields(form) {
    const fields = {};
    for (const { dataset } of form?.querySelectorAll("[data-field]") ?? []) {
      const id = `field-${dataset.field}`;
      fields[dataset.field] = window.dash_component_api.getLayout(id).props.value ?? null;
      if (form.matches(".clears")) setProps(id, { value: "" });
    }
    return fields;
  }

  document.addEventListener("gamenight:reply", ({ detail: reply }) => post({ reply }));
  document.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("cancel", ({ target }) => target.id === "dialog" && post({ tap: CLOSE }), true);
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-tap]:not([data-files])");
    // The second half of a double tap would land on whatever the first half brought up.
    if (!button || event.detail > 1) return;
    post({ tap: JSON.parse(button.dataset.tap), fields: takeFields(button.form) });
  });

  window.dash_clientside = {
    ...window.dash_clientside,
    inbox: {
      post,
      // The largest event would be refused for ever, and hold up the rest.
      tooLarge() {
        const weight = (event) => JSON.stringify(event).length;
        const [largest] = events.filter((event) => !event.cut).sort((a, b) => weight(b) - weight(a));
        if (!largest) return;
        const reply = { ...largest.reply, status: 413, body: { code: TOO_MUCH }, all: [{}] };
        const lighter = largest.reply ? { reply } : { tap: { name: TOO_MUCH } };
        const standIn = { ...lighter, number: largest.number, cut: true };
        events = events.map((event) => (event === largest ? standIn : event));
        restart();
      },
      open() {
        window.addEventListener("popstate", arrive);
        window.addEventListener("offline", () => showOffline(false));
        window.addEventListener("online", restart);
        arrive();
      },
      changed(state, view) {
        const isBack = link === "offline" && state === "live";
        stale ||= state !== link;
        link = state;
        views.push(view);
        if (link === "offline") showOffline(false);
        if (round) (isBack ? restart : flush)();
      },
      answered(desk) {
        events = events.filter((event) => event.number > desk.handled);
        if (desk.round !== round) return;
        clearTimeout(running);
        running = null;
        patience = PATIENCE_MS;
        stale ||= events.length > 0;
        unshown = (desk.unshown ?? []).map((path) => path.split("."));
        showOffline(false);
        flush();
      },
    },
  };
})();
