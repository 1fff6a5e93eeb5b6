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
