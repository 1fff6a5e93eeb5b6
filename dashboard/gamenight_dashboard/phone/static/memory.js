// What the phone keeps between visits. Where storage is refused, it lasts as long as the page.
const KEY = "gamenight.phone";
const MOST_TABLES = 12;

let unsaved = null;

export function recall() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export function keep(changes) {
  unsaved = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(unsaved));
    unsaved = null;
  } catch {
    // Private browsing, or a full disk.
  }
}

export const recallTable = (code) => recall().tables?.find((table) => table.code === code);

/** Tables are kept with the latest first. */
export function keepTable(code, changes) {
  const others = (recall().tables ?? []).filter((table) => table.code !== code);
  keep({ tables: [{ ...recallTable(code), ...changes, code }, ...others].slice(0, MOST_TABLES) });
}
