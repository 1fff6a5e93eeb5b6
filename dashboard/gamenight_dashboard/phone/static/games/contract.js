// What the phone asks of a game: `games/<id>/index.js` exports a `Game` as its default.

/**
 * @typedef {object} Game
 * @property {Record<string, (table: ShownTable) => Screen>} phases The screen of each phase.
 * @property {Record<string, (table: ShownTable) => Screen | false | null>} [sheets] Screens that a
 *   player opens over those, `overrule` among them.
 * @property {string | ((options: any) => string)} [words] The message table that holds its `rule_1`
 *   to `rule_3`, and `first` if somebody goes first.
 * @property {(options: any) => {team?: boolean, child?: boolean}} [asks] What to ask on joining.
 * @property {(table: ShownTable, player: Player) => string[]} [awaited] The moves that the table
 *   waits for, if this player may make them, to call a seat to the phone.
 * @property {(table: ShownTable, player: Player) => unknown} [deal] A number or text that changes
 *   with each deal of secrets to this player, or nothing if they hold none. A shared phone covers
 *   each deal.
 * @property {(table: ShownTable, player: Player) => {type: string} | false} [ready] The move that
 *   this player's drafts make, to send before the timer ends.
 * @property {(table: ShownTable, player: Player) => unknown} [lost] The words for a move of theirs
 *   that the timer cut off.
 * @property {(before: ShownTable, after: ShownTable) => unknown} [undone] What an `undo` took back.
 * @property {string} [overrules] The control that corrects its last turn.
 * @property {(table: ShownTable) => unknown} [standing] The score during play.
 * @property {(table: ShownTable) => unknown} [scores] What a pause adds to that.
 * @property {(table: ShownTable) => unknown} [meanwhile] What a latecomer sees.
 * @property {(table: ShownTable) => unknown} [summary] What the ending shows.
 * @property {(table: ShownTable) => Screen} [audience] What a phone that plays along sees in play.
 * @property {(table: ShownTable) => object | false} [readyAlong] As `ready`, for its answer.
 * @property {{options: object, bots?: number}} [trial] The table that "Try it now" makes for one.
 *
 * @typedef {{id: string, name: string, [field: string]: any}} Player One of the view's `players`.
 * @typedef {{me: Player, present: Player[], held: Player[], [field: string]: any}} ShownTable The
 *   API's view, with what `table.js` adds to it.
 * @typedef {{name: string, title: unknown, [part: string]: unknown}} Screen `screens/index.js`
 *   lists the other parts.
 */

export {};
