// The reader's screens, by phase.
import { h } from "../../dom.js";
import { isAskedFor, uncover } from "../../secrecy.js";
import {
  button,
  deckText,
  dots,
  field,
  form,
  note,
  opener,
  primary,
  secondary,
  submit,
  thenClose,
} from "../../widgets.js";
import { say } from "../../words.js";
import { move } from "../../writes.js";
import { campName, parts, solution } from "./board.js";
import { award, giveUp, hints, misses } from "./riddle.js";

const LONGEST_HINT = 200;

const hintButton = (table) =>
  table.can("hint") && opener("hint", say("phone.aficionado.hint.open"));

function secret(table) {
  const { solution: text, also_accept: others } = table.you.riddle;
  return [
    solution(table, text, say("phone.aficionado.secret")),
    others.length > 0 &&
      h(
        "details",
        h("summary", say("phone.aficionado.also")),
        others.map((other) => deckText("p.aside", table, other)),
      ),
  ];
}

/** Once the riddle is read, whoever shares the phone may reach for it. */
const onRequest = (table, secrets) =>
  isAskedFor(table)
    ? secrets
    : secondary("peek", say("phone.aficionado.peek"), () => uncover(table));

function choosing(table) {
  const choice = ({ id, parts: texts }) =>
    button(
      "choose",
      texts.map((text) => [deckText("span", table, text), " "]),
      () => move("choose", { riddle: id }),
      { key: id, look: "riddle" },
    );
  return {
    name: "choose",
    urgent: true,
    title: say("phone.aficionado.choose"),
    body: table.you.riddles.map(choice),
  };
}

function reading(table) {
  const done = table.board.parts.length;
  const part = done + 1;
  const look = (index) => (index === done ? "now" : "quiet");
  return {
    name: "read",
    title: say("phone.aficionado.read"),
    body: [
      parts(table, table.you.riddle.parts.slice(0, part), look),
      secret(table),
      hints(table),
      hintButton(table),
    ],
    dock: primary(
      "read",
      say(part < 3 ? "phone.aficionado.read_part" : "phone.aficionado.read_last", { part }),
      () => move("read", { part }),
      {
        key: part,
        "data-part": part,
      },
    ),
  };
}

const open = (table) => ({
  name: "listen",
  title: say("phone.aficionado.listen"),
  body: [
    onRequest(table, secret(table)),
    award(table),
    parts(table, table.board.parts),
    hints(table),
    misses(table),
  ],
  dock: h("div.row", hintButton(table), giveUp(table)),
});

function judge(table) {
  const { floor } = table.board;
  const { teams, answers } = table.options;
  // Any teammate may type, and the view says who did only once it is judged.
  const name = answers === "typed" ? campName(table, floor) : table.nameOf(floor);
  if (!table.can("judge"))
    return {
      name: "floor",
      title: say(teams ? "phone.aficionado.team_typing" : "phone.aficionado.typing", { name }),
      body: [onRequest(table, secret(table)), dots()],
    };
  const typed = table.you.near_miss;
  const rule = (correct) => () => move("judge", { player: floor, correct });
  const ruling = (action, correct, look) =>
    secondary(action, say(`phone.aficionado.${action}`), rule(correct), { look, sends: "judge" });
  return {
    name: `judge ${floor}`,
    urgent: true,
    sudden: true,
    title: say(typed ? "phone.aficionado.near_miss" : "phone.aficionado.judge", { name }),
    body: [
      onRequest(table, [
        typed &&
          h(
            "div.typed",
            { "data-announce": true },
            solution(table, typed, say("phone.aficionado.typed", { name })),
          ),
        secret(table),
      ]),
      note(say(typed ? "phone.aficionado.spelling" : "phone.aficionado.exact")),
    ],
    dock: h(
      "div.row.ruling",
      ruling("wrong", false, "button danger"),
      ruling("right", true, "button good"),
    ),
  };
}

export const READER = { choosing, reading, open, answering: judge, judging: judge };

export function hintSheet(table) {
  if (!table.can("hint")) return null;
  const own = table.you.riddle.hint;
  const text = table.turnDraft("hint", "");
  async function send() {
    const sent = await move("hint", { text: text.value.trim() });
    if (sent) text.clear();
    return sent;
  }
  return {
    name: "hint",
    title: say("phone.aficionado.hint.open"),
    body: [
      own &&
        !table.board.hints.includes(own) &&
        button(
          "card-hint",
          [h("strong", say("phone.aficionado.hint.card")), deckText("span", table, own)],
          thenClose(() => move("hint")),
          { look: "button tile", sends: "hint" },
        ),
      form(
        thenClose(send),
        field("hint", say("phone.aficionado.hint.own"), text, { maxlength: LONGEST_HINT }),
        submit("hint", say("phone.aficionado.hint.send"), !text.value.trim()),
      ),
    ],
  };
}
