// A player's nine cards, and the two ways to change them.
import { h } from "../../dom.js";
import { sheetDraft } from "../../state.js";
import { button, deckText, group, note, opener, primary, thenClose } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { emotionCard } from "./emotions.js";

export const PARTS = ["beginning", "middle", "end"];

// What three cards side by side cannot hold.
const TOO_LONG = /.{49}|\S{14}|\p{Lu}\p{L}{9}/u;

const cardsOf = ({ hand }) => PARTS.flatMap((part) => hand[part]);

export const secretEmotion = ({ you }) =>
  you.emotion && emotionCard(say("phone.affinity.secret"), you.emotion);

export function hand(table, isChosen, onTap) {
  const card = (part) => (one) =>
    button("card", deckText("span", table, one.text), () => onTap(one.id, part), {
      key: one.id,
      look: "card",
      "data-part": part,
      "data-card": one.id,
      "aria-pressed": isChosen(one.id),
      "--tint": `var(--${part})`,
    });
  const long = cardsOf(table.you).some(({ text }) => TOO_LONG.test(text));
  return h(
    "div.hand",
    { class: long && "long" },
    PARTS.map((part) =>
      group("cards", say(`phone.affinity.${part}`), table.you.hand[part].map(card(part))),
    ),
  );
}

export function handButtons(table) {
  const buttons = [
    table.can("swap") && opener("swap", say("phone.affinity.swap.open")),
    table.can("joker") &&
      opener("joker", say("phone.affinity.joker.open", { count: table.board.jokers })),
  ];
  return buttons.some(Boolean) && h("div.row", buttons);
}

const exchange = (type) => (table) => {
  if (!table.can(type)) return null;
  const marked = sheetDraft("marked", []);
  const cards = cardsOf(table.you)
    .map(({ id }) => id)
    .filter((id) => marked.value.includes(id));
  const toggle = (id) =>
    marked.set(cards.includes(id) ? cards.filter((other) => other !== id) : [...cards, id]);
  function send() {
    const picks = table.turnDraft("picks", {});
    const kept = Object.entries(picks.value).filter(([, id]) => !cards.includes(id));
    picks.set(Object.fromEntries(kept));
    return move(type, { cards });
  }
  return {
    name: type,
    title: say(`phone.affinity.${type}.title`),
    body: [
      note(say(`phone.affinity.${type}.note`, { count: table.board.jokers })),
      table.can("compose") && secretEmotion(table),
      hand(table, (id) => cards.includes(id), toggle),
    ],
    dock: primary(
      type,
      cards.length
        ? say("phone.affinity.replace", { count: cards.length })
        : say("phone.affinity.tap_cards"),
      thenClose(send),
      { off: !cards.length },
    ),
  };
};

export const jokerSheet = exchange("joker");
export const swapSheet = exchange("swap");
