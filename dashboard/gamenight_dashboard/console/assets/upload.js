// Holds a deck's file, and sends it with the request that Python builds for it.
(() => {
  let file = null;

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-files]");
    if (!button) return;
    const tap = JSON.parse(button.dataset.tap);
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.accept = button.dataset.files;
    chooser.addEventListener("change", () => {
      [file] = chooser.files;
      window.dash_clientside.inbox.post({ tap, fields: { file: file.name, size: file.size } });
    });
    chooser.click();
  });

  window.dash_clientside = {
    ...window.dash_clientside,
    upload: {
      send([request]) {
        window.dash_clientside.bridge.request({ ...request, file });
      },
    },
  };
})();
