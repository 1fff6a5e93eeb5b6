// The view, as screens ask about it.
import { draft, state } from "./state.js";

export const isUnderWay = (view) => ["playing", "paused"].includes(view?.status);

// The mark is part of the name, so that no screen can leave it out.
const marked = (player) => (player.bot ? { ...player, name: `🤖\xa0${player.name}` } : player);

export function tableOf(sent) {
  const view = { ...sent, players: sent.players.map(marked) };
  const player = (id) => view.players.find((one) => one.id === id);
  const me = player(view.you?.player);
  const present = view.players.filter((one) => one.state !== "left");
  const held = state.seats
    .filter((seat) => player(seat.player))
    .map((seat) => ({ ...player(seat.player), token: seat.token }));
  return {
    other_games: [], // Release 1.0, in a rolling upgrade, sends none.
    ...view,
    me,
    player,
    nameOf: (id) => (player(id) ?? view.teams.find((team) => team.id === id))?.name ?? "",
    can: (action) => view.you?.actions.includes(action) ?? false,
    present,
    mayControl: !!view.you && (view.shared_controls || view.you.host),
    isFull: present.length >= view.max_players,
    room: state.room,
    /** Whether this player has left, or everyone in this team. */
    hasLeft: (id) => !present.some((one) => one.id === id || one.team === id),
    /** The players who may make this move now. */
    whoCan: (action) => view.players.filter((one) => one.actions.includes(action)),
    /** This phone's seats, each as its player with its `token`. */
    held,
    sharers: held.filter(({ token }) => token !== state.token),
    turnDraft: (name, blank, seat) => draft(name, [view.id, view.turn], blank, seat?.id),
    /** For a game with `undo`, where a turn can come round again. */
    waitDraft: (name, blank) => draft(name, [view.id, view.turn, view.wait], blank),
    gameDraft: (name, blank) => draft(name, view.id, blank),
  };
}
