// The reply to a tap can arrive before the finger comes down again, by which time another
// button is under it. So for a moment after each tap, a shield covers that spot.
const DOUBLE_TAP_MS = 350;

export function shield({ detail, clientX, clientY }) {
  if (!detail) return; // The keyboard.
  Object.assign(raise("shield spot").style, { left: `${clientX}px`, top: `${clientY}px` });
}

/** For a screen that someone else's move can put under a finger that is already coming down. */
export const shieldAll = () => raise("shield");

function raise(className) {
  const cover = Object.assign(document.createElement("div"), { className });
  cover.onmousedown = (event) => event.preventDefault(); // It must not take the focus.
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  return cover;
}

// A key that is held down counts once, too.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
