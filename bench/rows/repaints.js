// Notes the time at which each version of the TV's screen has been painted.
() => {
  window.repaints = [];
  const note = () => {
    const version = Number(document.querySelector("#screen").dataset.version);
    // A task queued from an animation frame runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => window.repaints.push([version, Date.now()])));
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-version"] });
}
