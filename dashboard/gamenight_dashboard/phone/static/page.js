// What the server wrote on the page about where it is.
const { base, api, games, languages, options, largestTeam } = document.documentElement.dataset;

export const BASE = base;
export const API = api;
export const GAME_IDS = JSON.parse(games);
export const LANGUAGES = JSON.parse(languages);
export const OPTIONS = JSON.parse(options);
export const LARGEST_TEAM = Number(largestTeam);
