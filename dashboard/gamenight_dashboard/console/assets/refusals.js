// Tells the inbox of a callback that was too large. Dash tells a page nothing of one that fails.
(() => {
  const send = window.fetch.bind(window);
  window.fetch = async (address, options) => {
    const response = await send(address, options);
    const isCallback = String(address).includes("/_dash-update-component");
    if (isCallback && response.status === 413) window.dash_clientside.inbox.tooLarge();
    return response;
  };
})();
