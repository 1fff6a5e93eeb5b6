// In memory, over WebSocket alone and uncompressed: the cheapest way to run boardgame.io.
const { Server, SocketIO } = require("boardgame.io/server");

const socketOpts = { transports: ["websocket"], perMessageDeflate: false };
const server = Server({
  games: [require("./game.js")],
  origins: false,
  transport: new SocketIO({ socketOpts }),
});
server.run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
