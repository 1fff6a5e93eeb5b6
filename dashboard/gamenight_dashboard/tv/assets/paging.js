// Keeps the pages that paging.py sends, and shows each slot's in turn.
(() => {
  const PAGE_MS = 8000;

  /** @type {Map<string, unknown>} Dash components, by their fingerprint. */
  let pages = new Map();
  /** @type {Record<string, string[]>} */
  let order = {};
  /** @type {Record<string, number>} */
  let places = {};
  /** @type {Record<string, string>} */
  let drawn = {};
  let layout = "";
  let timer = 0;

  /** @param {string} id @param {object} props */
  const set = (id, props) => window.dash_clientside.set_props(id, props);

  /** @param {string} slot @param {number} step */
  function turn(slot, step) {
    const place = (places[slot] ?? 0) + step;
    places[slot] = place < order[slot].length ? place : 0;
    const fingerprint = order[slot][places[slot]] ?? "";
    if (fingerprint === drawn[slot]) return;
    drawn[slot] = fingerprint;
    // Dash may write into what it is given.
    set(`slot-${slot}`, { children: JSON.parse(JSON.stringify(pages.get(fingerprint) ?? null)) });
  }

  function turnAll() {
    for (const slot of Object.keys(order)) {
      if (!document.querySelector(`#slot-${slot} .folio:focus-visible`)) turn(slot, 1);
    }
  }

  function wind() {
    window.clearInterval(timer);
    timer = window.setInterval(turnAll, PAGE_MS);
  }

  document.addEventListener("click", ({ target }) => {
    const slot = target instanceof Element && target.closest(".folio")?.closest(".slot");
    if (!slot) return;
    turn(slot.id.replace("slot-", ""), 1);
    wind();
  });

  window.dash_clientside = {
    ...window.dash_clientside,
    paging: {
      /**
       * @param {{pages: Record<string, string[]>, layout: string}} shown
       * @param {string | null} parcel
       * @param {number | null} version
       */
      receive(shown, parcel, version) {
        const fresh = JSON.parse(parcel ?? "{}");
        order = shown.pages;
        const wanted = Object.values(order).flat();
        pages = new Map(wanted.map((page) => [page, fresh[page] ?? pages.get(page)]));
        if (shown.layout !== layout) {
          [layout, places, drawn] = [shown.layout, {}, {}];
          wind();
        }
        for (const slot of Object.keys(order)) turn(slot, 0);
        // Not on a slot: of two changes to one component at once, Dash draws only the second.
        if (wanted.length) set("frame", { "data-version": version });
      },
    },
  };
})();
