// Has the recap drawn again: when the window changes, since Plotly draws in pixels and all else is
// in rem, and while an ending lacks it, since Dash never retries a callback that failed.
(() => {
  const SETTLING_MS = 200;
  const RETRY_MS = 5000;
  let waiting = 0;

  function report() {
    // Dash throws if it has yet to draw the page.
    if (!document.querySelector("#frame")) return;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    window.dash_clientside.set_props("rem", { data: rem });
  }

  window.addEventListener("resize", () => {
    window.clearTimeout(waiting);
    waiting = window.setTimeout(report, SETTLING_MS);
  });
  window.setInterval(() => document.querySelector(".ending ~ #recap:empty") && report(), RETRY_MS);
})();
