// Applies what Dash has no property for: the address, the language, a modal dialog, the focus.
(() => {
  const LATER_MS = 500;

  let shown = { query: null, dialog: null };
  let focused = null;
  let repliedAt = 0;
  let onSpare = Boolean(history.state?.spare);

  document.addEventListener("focusin", ({ target }) => (focused = target));
  document.addEventListener("gamenight:reply", () => (repliedAt = performance.now()));

  function setAddress(query) {
    if (query === location.search.slice(1)) return;
    const address = location.pathname + (query && `?${query}`);
    history[shown.query === null || onSpare ? "replaceState" : "pushState"](null, "", address);
    onSpare = false;
  }

  // A dialog takes a spare entry in the history, so that Back closes it and stays on the page.
  function takeSpare() {
    if (!onSpare) history.pushState({ spare: true }, "");
    onSpare = true;
  }

  // The entry outlives a dialog that was closed another way, and Back must not stop at it.
  window.addEventListener("popstate", () => {
    const isSamePlace = location.search.slice(1) === shown.query && !location.hash;
    if (onSpare && !shown.dialog && isSamePlace) history.back();
    onSpare = Boolean(history.state?.spare);
  });

  // A refused name goes back before whatever has been typed since.
  function refill(name, text) {
    const id = `field-${name}`;
    const typed = document.getElementById(id)?.value;
    if (typed === undefined) return;
    window.dash_clientside.set_props(id, { value: typed ? `${text}, ${typed}` : text });
  }

  // The names that got in leave their field. The others stay, with whatever has been typed since.
  function strike(name, entries, between) {
    const id = `field-${name}`;
    const typed = document.getElementById(id)?.value;
    if (typed === undefined) return;
    const left = typed.split(new RegExp(between)).filter((entry) => entry.trim());
    for (const entry of entries) {
      const place = left.findIndex((each) => each.trim() === entry);
      if (place >= 0) left.splice(place, 1);
    }
    const end = left.length && typed.endsWith("\n") ? "\n" : "";
    const value = left.map((entry) => entry.trimStart()).join("\n") + end;
    window.dash_clientside.set_props(id, { value });
  }

  // Dash marks its tick boxes and radio buttons as a list box, which hides them from a screen
  // reader. Without those marks they are plain, labelled inputs.
  function unmarkChoices() {
    for (const marked of document.querySelectorAll(".dash-options-list, .dash-options-list-option")) {
      marked.removeAttribute("role");
      marked.removeAttribute("aria-selected");
    }
  }

  const choices = new MutationObserver(unmarkChoices);

  function reveal(selector) {
    const part = document.querySelector(selector);
    const title = part?.querySelector("h1, h2");
    if (!title) return;
    part.scrollIntoView();
    title.tabIndex = -1;
    title.focus({ preventScroll: true });
  }

  function settle(before) {
    const dialog = document.getElementById("dialog");
    if (!shown.dialog) dialog.close();
    else if (shown.dialog !== before.dialog) {
      dialog.close();
      dialog.showModal();
      unmarkChoices();
      choices.observe(dialog, { subtree: true, childList: true, attributeFilter: ["aria-selected"] });
      // Not the first field, which would bring up a phone's keyboard.
      document.getElementById("dialog-title")?.focus();
    }
    if (shown.query !== before.query) window.scrollTo(0, 0);
    if (shown.reveal) reveal(shown.reveal);
    const isLost = focused && !focused.isConnected && document.activeElement === document.body;
    if (isLost) document.querySelector("h1")?.focus({ preventScroll: true });
  }

  window.dash_clientside = {
    ...window.dash_clientside,
    chrome: {
      apply(chrome) {
        const before = shown;
        if (chrome.query !== before.query) setAddress(chrome.query);
        if (chrome.dialog && !before.dialog) takeSpare();
        shown = chrome;
        window.dash_clientside.bridge.speak(chrome.language);
        for (const [name, text] of Object.entries(chrome.refills)) refill(name, text);
        const { struck, later } = chrome;
        for (const [name, gone] of Object.entries(struck.entries)) strike(name, gone, struck.between);
        const wait = repliedAt + LATER_MS - performance.now();
        if (later.length) setTimeout(() => window.dash_clientside.bridge.request(later), wait);
        setTimeout(() => settle(before));
      },
    },
  };
})();
