// Affinity for boardgame.io: the moves that the benchmark plays, and views of the same shape.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const PARTS = ["beginning", "middle", "end"];
const EMOTIONS = ["beautiful", "fun", "creepy", "sad"];
const HAND = 3;
// The cards stay out of the state, as ours do. A card's id is its place in this list.
const CARDS = require("./cards.json").map((card, id) => ({ ...card, id: String(id) }));
const PILES = Object.fromEntries(PARTS.map((p) => [p, CARDS.filter(({ part }) => part === p)]));
const SHOWN = CARDS.map(({ id, text }) => ({ id, text }));

const shown = (ids) => ids.map((id) => SHOWN[id]);
const textOf = (ids) => ids.map((id) => CARDS[id].text).join(" ");
const totem = (G) => G.players[(G.players.indexOf(G.unread[0]) + 1) % G.players.length];

function deal(G, random) {
  for (const player of G.players) {
    for (const part of PARTS) {
      const hand = G.hands[player][part];
      while (hand.length < HAND) hand.push(PILES[part][G.drawn[part]++ % PILES[part].length].id);
    }
    G.emotions[player] = EMOTIONS[random.Die(EMOTIONS.length) - 1];
  }
  Object.assign(G, { phase: "composing", round: G.round + 1, sentences: {} });
  return G;
}

function setup({ ctx, random }) {
  const players = [...ctx.playOrder];
  const hands = Object.fromEntries(players.map((p) => [p, { beginning: [], middle: [], end: [] }]));
  const drawn = Object.fromEntries(PARTS.map((part) => [part, random.Die(PILES[part].length)]));
  const tracks = { turn: 1, round: 0, harmony: 0, discord: 0, last: null };
  return deal({ ...tracks, players, hands, drawn, emotions: {}, votes: {}, unread: [] }, random);
}

function actions(G, player) {
  if (G.phase === "composing") return G.sentences[player] ? [] : ["compose"];
  if (player === G.unread[0]) return [];
  return player === totem(G) ? ["vote", "guess"] : ["vote"];
}

function compose({ G, playerID }, cards) {
  const hand = G.hands[playerID];
  if (!PARTS.every((part) => hand[part].includes(cards[part]))) return INVALID_MOVE;
  for (const part of PARTS) hand[part] = hand[part].filter((id) => id !== cards[part]);
  G.sentences[playerID] = PARTS.map((part) => cards[part]);
  if (Object.keys(G.sentences).length === G.players.length) {
    Object.assign(G, { phase: "guessing", unread: [...G.players], turn: G.turn + 1 });
  }
}

function vote({ G, playerID }, { emotion }) {
  if (!EMOTIONS.includes(emotion)) return INVALID_MOVE;
  G.votes[playerID] = emotion;
}

function guess({ G, playerID, random }, { emotion: guessed }) {
  const author = G.unread.shift();
  const emotion = G.emotions[author];
  const correct = guessed === emotion;
  const text = textOf(G.sentences[author]);
  const { turn, votes } = G;
  G.last = { turn, author, reader: playerID, emotion, guess: guessed, correct, text, votes };
  G[correct ? "harmony" : "discord"] += 1;
  Object.assign(G, { votes: {}, turn: turn + 1 });
  if (!G.unread.length) deal(G, random);
}

function playerView({ G, playerID }) {
  const { phase, turn, round, harmony, discord, last, votes } = G;
  const author = G.unread[0];
  const cards = G.sentences[author];
  const sentence = cards ? { author, text: textOf(cards), cards: shown(cards), votes } : null;
  const composed = Object.keys(G.sentences);
  return {
    phase,
    turn,
    players: G.players.map((id) => ({ id, actions: actions(G, id) })),
    board: { round, harmony, discord, emotions: EMOTIONS, composed, sentence, last },
    you: {
      emotion: G.emotions[playerID],
      hand: Object.fromEntries(PARTS.map((part) => [part, shown(G.hands[playerID][part])])),
      sentence: shown(G.sentences[playerID] ?? []),
    },
  };
}

// Without ignoreStaleStateID, all but the first of several simultaneous moves are dropped.
const simultaneous = (move) => ({
  move: (context, fields) =>
    actions(context.G, context.playerID).includes(move.name) ? move(context, fields) : INVALID_MOVE,
  client: false,
  ignoreStaleStateID: true,
});

module.exports = {
  name: "affinity",
  setup,
  playerView,
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { compose: simultaneous(compose), vote: simultaneous(vote), guess: simultaneous(guess) },
};
