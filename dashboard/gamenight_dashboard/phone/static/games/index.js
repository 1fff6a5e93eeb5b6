// The registry of games. Each is an object of which only `phases` is required:
//   phases     for each phase, a function from the table to its screen
//   sheets     screens that a player opens over those, `overrule` among them
//   words      the message table that holds its `first` and `rule_1` to `rule_3`
//   asks       from the options, whether to ask for a `team` or about a `child`
//   awaited    the moves that the table waits for, to call another seat to the phone
//   overrules  the control that corrects its last turn
//   standing, meanwhile, summary   the score during play, a latecomer's view, and the end's
import { knows, plain } from "../words.js";
import { affinity } from "./affinity/index.js";
import { affinityBox } from "./affinity-box/index.js";
import { aficionado } from "./aficionado/index.js";
import { aficionadoBox } from "./aficionado-box/index.js";

export const GAMES = {
  affinity,
  aficionado,
  "affinity-box": affinityBox,
  "aficionado-box": aficionadoBox,
};

/** Games are an open set: at an unknown one, the phone still holds a seat and the controls. */
export const gameOf = ({ game }) => GAMES[game] ?? { phases: {} };

export const gameName = (game) => (knows(`game.${game}.name`) ? plain(`game.${game}.name`) : game);
