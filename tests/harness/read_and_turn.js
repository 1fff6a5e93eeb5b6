async ([part, rows, cells]) => {
  const shown = document.querySelector(part);
  // The standings and the league may take turns in one slot.
  const slot = shown?.closest(".slot") ?? document.querySelector("#slot-standings");
  const folio = slot?.querySelector(".folio");
  const [page, total] = folio?.textContent.match(/\d+/g).map(Number) ?? [1, 1];
  const texts = (row) => [...row.querySelectorAll(cells)].map((cell) => cell.textContent);
  const found = shown && { page, total, rows: [...shown.querySelectorAll(rows)].map(texts) };
  folio?.click();
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return found;
};
