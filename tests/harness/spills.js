() => {
  const slack = parseFloat(getComputedStyle(document.documentElement).fontSize) * 0.6;
  const describe = (fault, e) => `${fault}: .${e.className} "${e.textContent.slice(0, 40)}"`;
  const inside = (a, b) =>
    a.left >= b.left - slack && a.right <= b.right + slack &&
    a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const faults = [];
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("it scrolls");
  for (const text of document.querySelectorAll(".fit, .reel li")) {
    const cut = text.scrollHeight > text.clientHeight + slack || text.scrollWidth > text.clientWidth + 1;
    if (cut) faults.push(describe("cut off", text));
  }
  for (const text of document.querySelectorAll(".screen :is(.fit, li, .paper, .code, .qr, tr, .meter)")) {
    const place = text.parentElement.closest(".paper, .card, li, .leaf, .screen > *");
    if (place && !inside(text.getBoundingClientRect(), place.getBoundingClientRect()))
      faults.push(describe("outside its place", text));
  }
  for (const block of document.querySelectorAll(".screen > :not([hidden]), .recap > *")) {
    if (!inside(block.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)))
      faults.push(describe("outside the screen", block));
  }
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const curtain = document.querySelector(".curtain")?.getBoundingClientRect();
  for (const scores of document.querySelectorAll(".board, .race")) {
    if (curtain && overlap(scores.getBoundingClientRect(), curtain)) faults.push(describe("curtained", scores));
  }
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    const { xaxis, yaxis } = plot.layout;
    for (const [axis, ticks] of [[xaxis, ".xtick text"], [yaxis, ".ytick text"]]) {
      const seen = [...plot.querySelectorAll(ticks)].filter((tick) => tick.style.opacity !== "0");
      if (axis.ticktext && seen.length < axis.ticktext.length) faults.push(`a label is dropped: ${axis.ticktext}`);
    }
    for (const label of plot.querySelectorAll(".xtick text, .ytick text, .legendtext")) {
      const place = label.closest(".legend")?.querySelector(".bg") ?? plot;
      if (!inside(label.getBoundingClientRect(), place.getBoundingClientRect()))
        faults.push(`a label is cut off: ${label.textContent}`);
    }
  }
  return faults;
}
