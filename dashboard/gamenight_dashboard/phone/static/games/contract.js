// What the phone asks of a game: `games/<id>/index.js` exports a `Game` as its default.

/**
 * @typedef {object} Game
 * @property {Record<string, (table: Table) => Screen>} phases The screen of each phase.
 * @property {Record<string, (table: Table) => Screen | false | null>} [sheets] Screens that a
 *   player opens over those, `overrule` among them.
 * @property {string} [words] The message table that holds its `first` and `rule_1` to `rule_3`.
 * @property {(options: any) => {team?: boolean, child?: boolean}} [asks] What to ask on joining.
 * @property {string[]} [awaited] The moves that the table waits for, to call a seat to the phone.
 * @property {string} [overrules] The control that corrects its last turn.
 * @property {(table: Table) => unknown} [standing] The score during play.
 * @property {(table: Table) => unknown} [meanwhile] What a latecomer sees.
 * @property {(table: Table) => unknown} [summary] What the ending shows.
 *
 * @typedef {Record<string, any>} Table The API's view, with what `table.js` adds to it.
 * @typedef {{name: string, title: unknown, [part: string]: unknown}} Screen `screens/index.js`
 *   lists the other parts.
 */

export {};
