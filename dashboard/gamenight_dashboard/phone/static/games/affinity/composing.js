import { h } from "../../dom.js";
import { isShared } from "../../secrecy.js";
import { deckText, dots, note, primary, secondary, waitingFor } from "../../widgets.js";
import { plain, say } from "../../words.js";
import { move } from "../../writes.js";
import { hand, handButtons, PARTS, secretEmotion } from "./hand.js";

export function composing(table) {
  if (!table.can("compose")) return composed(table);
  const picks = table.turnDraft("picks", {});
  const checking = table.turnDraft("checking", false);
  // A joker may have taken a picked card away.
  const cards = PARTS.map((part) =>
    table.you.hand[part].find(({ id }) => id === picks.value[part]),
  );
  const whole = cards.every(Boolean);
  if (whole && checking.value) {
    return {
      name: "confirm",
      title: say("phone.affinity.confirm"),
      body: [
        secretEmotion(table),
        preview(table, cards, "p.sentence"),
        note(say("phone.affinity.confirm_note")),
      ],
      dock: [
        primary("compose", say("phone.affinity.send"), () => move("compose", picks.value)),
        secondary("change", say("phone.affinity.change"), () => checking.set(false)),
      ],
    };
  }
  const pick = (id, part) => {
    checking.set(false);
    picks.set({ ...picks.value, [part]: id });
  };
  return {
    name: "compose",
    urgent: true,
    title: say("phone.affinity.compose"),
    body: [
      secretEmotion(table),
      hand(table, (id) => cards.some((card) => card?.id === id), pick),
      handButtons(table),
    ],
    dock: [
      h("div.preview", { "aria-live": "polite" }, preview(table, cards, "p")),
      primary(
        "check",
        say(whole ? "phone.affinity.check" : "phone.affinity.pick_three"),
        () => checking.set(true),
        { off: !whole },
      ),
    ],
  };
}

function preview(table, cards, selector) {
  const piece = (part, index) => {
    const look = { "--tint": `var(--${part})` };
    const card = cards[index];
    return [
      card
        ? deckText("span", table, card.text, look)
        : h("span.blank", look, `${plain(`phone.affinity.${part}`)}…`),
      " ",
    ];
  };
  return h(selector, { dir: "auto" }, PARTS.map(piece));
}

function composed(table) {
  const own = table.you.sentence;
  return {
    name: "composed",
    title: say(own ? "phone.affinity.composed" : "phone.affinity.others_composing"),
    body: [
      own && !isShared() && preview(table, own, "p.sentence"),
      dots(),
      waitingFor(table.whoCan("compose")),
      handButtons(table),
    ],
  };
}

export function ready(table, player) {
  const picks = table.turnDraft("picks", {}, player).value;
  return PARTS.every((part) => picks[part]) && { type: "compose", ...picks };
}

export const lost = ({ phase, board }, { id, name, state }) =>
  ["guessing", "revealing"].includes(phase) &&
  state === "playing" &&
  !board.composed.includes(id) &&
  say("phone.affinity.lost", { name });
