// Keeps asking the API for what no stream brings. Python hears only of an answer that is new.
(() => {
  const EVERY_MS = 5000;

  /** @typedef {{path: string, token: string, tag: unknown}} Poll */

  let polling = "null";
  let stop = new AbortController();

  /** @param {Poll} poll @param {{api: string, modules: string}} roots @param {AbortSignal} signal */
  async function keepAsking({ path, token, tag }, roots, signal) {
    const { request } = await import(`${roots.modules}/client/request.js`);
    let told = "";
    while (!signal.aborted) {
      if (!document.hidden) {
        const { status, body } = await request("GET", roots.api + path, { token, once: true });
        const answer = JSON.stringify([status, body]);
        if (answer !== told && !signal.aborted) {
          window.dash_clientside.inbox.post({ reply: { status, body, tag } });
        }
        told = answer;
      }
      await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    }
  }

  window.dash_clientside = {
    ...window.dash_clientside,
    poll: {
      /** @param {{poll?: Poll | null}} chrome @param {{api: string, modules: string}} roots */
      keep({ poll = null }, roots) {
        if (JSON.stringify(poll) === polling) return;
        polling = JSON.stringify(poll);
        stop.abort();
        stop = new AbortController();
        if (poll) keepAsking(poll, roots, stop.signal);
      },
    },
  };
})();
