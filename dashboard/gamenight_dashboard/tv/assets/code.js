// Hides every way to join, for a stream or a video call, and remembers it. See code.css.
(() => {
  const KEY = "gamenight.tv.code";
  const root = document.documentElement;
  let watchId = "";

  const isHidden = () => root.dataset.code === "hidden";

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // A browser that refuses storage keeps the choice until it reloads.
    }
  }

  // The id in the address is a way in too. The history keeps it, for bridge.js after a reload.
  function maskAddress() {
    const path = history.state?.path ?? location.pathname;
    const shown = isHidden() && watchId ? path.replace(/[^/]*$/, watchId) : path;
    if (shown !== location.pathname) history.replaceState({ path }, "", shown + location.search);
  }

  withStorage((storage) => (root.dataset.code = storage.getItem(KEY) ?? "shown"));

  document.addEventListener("gamenight:view", (event) => {
    watchId = /** @type {CustomEvent} */ (event).detail.watch_id;
    maskAddress();
  });

  window.dash_clientside = {
    ...window.dash_clientside,
    code: {
      /** @param {number} [clicks] */
      toggle(clicks) {
        if (clicks) {
          const choice = isHidden() ? "shown" : "hidden";
          root.dataset.code = choice;
          withStorage((storage) => storage.setItem(KEY, choice));
          maskAddress();
        }
        return `${!isHidden()}`;
      },
      /** @param {string} language @param {Record<string, string>} labels */
      label: (language, labels) => labels[language],
    },
  };
})();
