// The view, as screens ask about it.
import { draft, state } from "./state.js";

export function tableOf(view) {
  const player = (id) => view.players.find((one) => one.id === id);
  const me = player(view.you?.player);
  return {
    ...view,
    me,
    player,
    nameOf: (id) => (player(id) ?? view.teams.find((team) => team.id === id))?.name ?? "",
    can: (action) => view.you?.actions.includes(action) ?? false,
    present: view.players.filter((one) => one.state !== "left"),
    /** The players who may make this move now. */
    whoCan: (action) => view.players.filter((one) => one.actions.includes(action)),
    /** This phone's other seats, each as its player with its `token`. */
    sharers: state.seats
      .filter((seat) => seat.token !== state.token && player(seat.player))
      .map((seat) => ({ ...player(seat.player), token: seat.token })),
    turnDraft: (name, blank) => draft(name, [view.id, view.turn], blank),
    gameDraft: (name, blank) => draft(name, view.id, blank),
  };
}
