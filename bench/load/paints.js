// Runs before a page's own scripts, and tells the benchmark when the page has painted a view.
(() => {
  const { fetch } = window;
  let version = -1;
  let calls = 0;
  let open = 0;

  document.addEventListener("gamenight:view", (event) => {
    version = /** @type {CustomEvent} */ (event).detail.version;
  });

  window.fetch = async (url, options) => {
    if (!String(url).includes("_dash-update-component")) return fetch(url, options);
    calls++;
    open++;
    try {
      const reply = await fetch(url, options);
      await reply.clone().arrayBuffer();
      return reply;
    } finally {
      open--;
    }
  };

  /** A task queued from an animation frame runs once that frame is painted. */
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const lull = () => new Promise((done) => requestIdleCallback(done));

  /** @param {string} selector @returns {Promise<number>} When it was first painted. */
  function painted(selector) {
    return new Promise((done) => {
      const watch = new MutationObserver(look);
      function look() {
        if (!document.querySelector(selector)) return;
        watch.disconnect();
        frame().then(() => done(Date.now()));
      }
      watch.observe(document, { subtree: true, childList: true, attributes: true });
      look();
    });
  }

  /**
   * Waits until the page has that version, and nothing more to ask or to do about it.
   * @param {number} wanted
   * @returns {Promise<number>} Its calls to the dashboard so far.
   */
  async function settled(wanted) {
    for (;;) {
      const before = version >= wanted && !open ? calls : null;
      await frame();
      await lull();
      if (before === calls) return calls;
    }
  }

  Object.assign(window, { paints: { painted, settled } });
})();
