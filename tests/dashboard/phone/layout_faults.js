// What overflows the screen or its button, is too small for a thumb, or is not a word.
() => {
  const faults = document.body.innerText.match(/\b(undefined|null|NaN)\b|\[object/g) ?? [];
  for (const element of document.querySelectorAll("#app :not(.confetti *, small *, .seat *)")) {
    const { left, right, bottom, width, height } = element.getBoundingClientRect();
    const report = (fault) => faults.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);
    if (width && (left < -1 || right > document.documentElement.clientWidth + 1)) report("outside");
    if (!element.matches("button, label")) continue;
    if (Math.min(width, height) < 44) report("small");
    if (element.lastElementChild?.getBoundingClientRect().bottom > bottom + 1) report("spills");
  }
  return faults;
};
