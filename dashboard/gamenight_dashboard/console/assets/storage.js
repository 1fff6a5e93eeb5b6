// Dash takes stored text that is not JSON for nothing, and would write over the tokens in it.
(() => {
  const MEMORY = "gamenight-console";
  const stored = localStorage.getItem(MEMORY) ?? "null";
  try {
    JSON.parse(stored);
  } catch {
    localStorage.setItem(`${MEMORY}-unread`, stored);
  }
})();

// Back may bring the page back as it was left, to write over the decks that the editor has shelved.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
