// Stands in for the API's streams: `feed` writes an event to the one that is open, or ends it.
(() => {
  const realFetch = window.fetch;
  const fed = {
    /** @type {string[]} */
    urls: [],
    /** @type {ReadableStreamDefaultController | null} */
    open: null,
  };

  window.fetch = async (url, options) => {
    if (!/\/stream(\?|$)/.test(`${url}`)) return realFetch(url, options);
    fed.urls.push(`${url}`);
    return new Response(new ReadableStream({ start: (stream) => (fed.open = stream) }));
  };

  /** @param {[string | null, unknown]} message */
  function feed([event, data]) {
    const text = `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;
    if (event) fed.open?.enqueue(new TextEncoder().encode(text));
    else fed.open?.close();
  }

  Object.assign(window, { fed, feed });
})();
