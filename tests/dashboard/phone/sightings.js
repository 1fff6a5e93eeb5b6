// Records every text that is ever put in the page, however briefly.
window.sightings = [];
const observer = new MutationObserver(record);
observer.observe(document, { subtree: true, childList: true, characterData: true });

function record(changes) {
  for (const { type, target, addedNodes } of changes)
    for (const node of type === "characterData" ? [target] : addedNodes)
      window.sightings.push(node.textContent);
}

/** What has been in the page since the last call, and what is there still. */
window.takeSightings = () => {
  record(observer.takeRecords());
  return [...window.sightings.splice(0), document.body.textContent].join("\n");
};
