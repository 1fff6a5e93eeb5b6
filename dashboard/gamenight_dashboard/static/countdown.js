// Fills every [data-deadline] with the time left, by the server's clock.
(() => {
  const URGENT_SECONDS = 5;
  let serverAhead = 0;

  document.addEventListener("gamenight:view", ({ detail: view }) => {
    const times = (view.now ? [view] : view.tables).map(({ now }) => Date.parse(now));
    if (times.length) serverAhead = Math.max(...times) - performance.now();
  });

  function format(seconds) {
    if (seconds < 60) return `${seconds}`;
    return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  }

  function tick() {
    for (const timer of document.querySelectorAll("[data-deadline]")) {
      const left = Date.parse(timer.dataset.deadline) - serverAhead - performance.now();
      const seconds = Math.max(0, Math.ceil(left / 1000));
      const text = Number.isNaN(left) ? "" : format(seconds);
      if (timer.textContent === text) continue;
      timer.textContent = text;
      timer.toggleAttribute("data-urgent", seconds <= URGENT_SECONDS);
      timer.toggleAttribute("data-over", seconds === 0);
      timer.dispatchEvent(new CustomEvent("gamenight:second", { bubbles: true, detail: seconds }));
    }
  }

  setInterval(tick, 100);
})();
