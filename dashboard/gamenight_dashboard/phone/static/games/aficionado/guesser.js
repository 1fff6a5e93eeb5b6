// Everyone else's screens, by phase.
import { h } from "../../dom.js";
import { sending } from "../../state.js";
import { button, dots, field, form, note, secondary, submit } from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { campName, parts, scores, standsFor } from "./board.js";
import { hints, misses } from "./riddle.js";

const LONGEST_ANSWER = 200;

export const riddle = (table) => [
  parts(table, table.board.parts),
  hints(table).reverse(),
  misses(table).reverse(),
];

const choosing = (table) => ({
  name: "await-riddle",
  title: say("phone.aficionado.choosing", { name: table.nameOf(table.board.reader) }),
  body: [dots(), scores(table)],
});

/** One screen from the first part on, so that the buzzer stays under the thumb that waits on it. */
function atTheBuzzer(table, title) {
  const live = table.can("buzz");
  const label = say(table.options.teams ? "phone.aficionado.ole" : "phone.aficionado.buzz");
  // Buzzing is no secret, so seats that share the phone need not pass it round first.
  const sharers = table.sharers.filter(({ id }) => id !== table.board.reader);
  const theirs = ({ id, name, token, actions }) =>
    secondary(
      "buzz-for",
      say("phone.aficionado.buzz_for", { name }),
      () => move("buzz", {}, token),
      {
        key: id,
        look: "button danger",
        "data-player": id,
        off: !actions.includes("buzz") || !!sending("buzz", token),
      },
    );
  return {
    name: "buzzer",
    lead: null,
    urgent: live,
    title,
    body: riddle(table),
    dock: table.me && [
      h(
        "div.buzzers",
        button("buzz", label, () => move("buzz"), {
          look: "buzzer",
          off: !live,
          "data-focus": live,
        }),
        secondary("pass", say("phone.aficionado.pass"), () => move("pass"), {
          look: "link",
          off: !table.can("pass"),
        }),
      ),
      sharers.length > 0 && h("div.row", sharers.map(theirs)),
    ],
  };
}

const reading = (table) =>
  atTheBuzzer(table, say("phone.aficionado.reading", { name: table.nameOf(table.board.reader) }));

function open(table) {
  const out = table.board.locked_out.some((id) => standsFor(id, table.me));
  return atTheBuzzer(table, say(out ? "phone.aficionado.out" : "phone.aficionado.open"));
}

function answering(table) {
  if (table.can("answer")) return typing(table);
  const floor = table.player(table.board.floor);
  if (!standsFor(floor.team ?? floor.id, table.me))
    return atTheBuzzer(table, say("phone.aficionado.floor", { name: floor.name }));
  const title =
    table.phase === "judging"
      ? say("phone.aficionado.judging", { name: table.nameOf(table.board.reader) })
      : say("phone.aficionado.speak");
  return {
    name: "speak",
    tone: "go",
    urgent: true,
    title,
    body: [riddle(table), table.phase === "answering" && note(say("phone.aficionado.speak_note"))],
  };
}

/** One may type while it is too `early` to send. What was `sent` already is not sent again. */
export function answerBox(table, send, { early, sent } = {}) {
  const text = table.turnDraft("answer", "");
  const typed = text.value.trim();
  const attributes = {
    maxlength: LONGEST_ANSWER,
    lang: table.language,
    enterkeyhint: "send",
    "data-focus": true,
  };
  const label = say(early ? "phone.aficionado.send_later" : "phone.aficionado.send");
  return form(
    () => send(typed),
    field("answer", say("phone.aficionado.speak_note"), text, attributes),
    submit("answer", label, early || !typed || typed === sent),
  );
}

const typing = (table) => ({
  name: "answer",
  tone: "go",
  urgent: true,
  title: say("phone.aficionado.type"),
  body: riddle(table),
  dock: answerBox(table, (text) => move("answer", { text })),
});

export function ready(table, player) {
  const text = table.turnDraft("answer", "", player).value.trim();
  // A near miss stays in the box, and sending it again would spend a try.
  return text && text !== table.you?.near_miss && { type: "answer", text };
}

/** In a typed game, only the timer makes an attempt with no text. */
export function lost(table, player) {
  const { board, options, phase, turn } = table;
  const isTheirs = (tried) => standsFor(table.player(tried.player).team ?? tried.player, player);
  const justSettled = phase === "choosing" && board.last?.turn === turn - 1;
  const { attempts } = justSettled ? board.last : board;
  return (
    options.answers === "typed" &&
    attempts.some((tried) => tried.buzzed && !tried.text && isTheirs(tried)) &&
    say("phone.aficionado.lost", { name: campName(table, player.id) })
  );
}

export const GUESSER = { choosing, reading, open, answering, judging: answering };
