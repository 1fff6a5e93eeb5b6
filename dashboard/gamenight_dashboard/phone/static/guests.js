// The people who play on this phone, its owner first. Each keeps one `guest` from table to
// table, which is how a night's standings follow them.
import { randomKey } from "../../client/request.js";
import { keep, recall } from "./memory.js";

const folded = (name) => name.trim().normalize("NFKC").toLowerCase();

export const guests = () => recall().guests ?? [];

/** The `guest` for someone about to join beside `seats`. */
export function guestFor(name, seats) {
  const free = guests().filter(
    ({ guest }) => !guest || !seats.some((seat) => seat.guest === guest),
  );
  const known = free.find((person) => folded(person.name) === folded(name));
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
