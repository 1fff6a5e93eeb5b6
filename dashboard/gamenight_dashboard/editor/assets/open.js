// Starts the editor's modules, once Dash has drawn the places that they fill.
window.dash_clientside = {
  ...window.dash_clientside,
  editor: {
    /** @param {string} modules */
    open(modules) {
      import(`${modules}/editor/static/main.js`);
    },
  },
};
