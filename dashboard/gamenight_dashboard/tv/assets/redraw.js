// Everything on the TV is sized in rem but the charts, which Plotly draws in pixels.
(() => {
  const SETTLING_MS = 200;
  let waiting = 0;

  function report() {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    window.dash_clientside.set_props("rem", { data: rem });
  }

  window.addEventListener("resize", () => {
    window.clearTimeout(waiting);
    waiting = window.setTimeout(report, SETTLING_MS);
  });
})();
