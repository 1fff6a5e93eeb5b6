// The people who play on this phone, its owner first. Each keeps one `guest` from table to
// table, which is how a night's standings follow them.
import { randomKey } from "../../client/request.js";
import { keep, recall } from "./memory.js";

export const folded = (name) => name.trim().normalize("NFKC").toLowerCase();

export const guests = () => recall().guests ?? [];

/** The `guest` for someone about to join beside `seats`, where this phone has lost `former`. */
export function guestFor(name, { seats, former, view }) {
  const free = guests().filter(
    ({ guest }) => !guest || !seats.some((seat) => seat.guest === guest),
  );
  const isNamed = (person) => folded(person.name) === folded(name);
  // Any name stands for a seat that the host may have erased, so that retyping is no way back in.
  const mayBeErased = (seat) => {
    const listed = view.players.find(({ id }) => id === seat.player);
    return listed ? listed.state === "left" && listed.name !== seat.name : !seat.chose;
  };
  const known =
    former.find(isNamed) ??
    former.find(mayBeErased) ??
    free.find(isNamed) ??
    (!seats.length && former[0]);
  // A seat that came by link never told us its `guest`: with none, standings go by name.
  if (known) return known.guest;
  return (!seats.length && free[0]?.guest) || randomKey();
}

export function rememberGuest(name, guest) {
  const people = guests();
  const index = people.findIndex((person) =>
    guest ? person.guest === guest : folded(person.name) === folded(name),
  );
  if (index < 0) people.push({ name, guest });
  else people[index].name = name;
  keep({ guests: people });
}
