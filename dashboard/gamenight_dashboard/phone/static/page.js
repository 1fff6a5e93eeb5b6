// What the server wrote on the page about where it is.
const { base, api, languages } = document.documentElement.dataset;

export const BASE = base;
export const API = api;
export const LANGUAGES = JSON.parse(languages);
