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
  for (const text of document.querySelectorAll(".screen :is(.fit, li, .paper, .code, .qr, tr)")) {
    const place = text.parentElement.closest(".paper, .card, li, .screen > *");
    if (place && !inside(text.getBoundingClientRect(), place.getBoundingClientRect()))
      faults.push(describe("outside its place", text));
  }
  for (const block of document.querySelectorAll(".screen > :not([hidden]), .recap > *")) {
    if (!inside(block.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)))
      faults.push(describe("outside the screen", block));
  }
  return faults;
}
