// In memory, over WebSocket alone and uncompressed: the cheapest way to run boardgame.io.
// With POSTGRES_FOLDER, the folder of a PostgreSQL's socket, it keeps its games there.
const { Server, SocketIO } = require("boardgame.io/server");

function postgres(host) {
  const { PostgresStore } = require("bgio-postgres");
  const pool = { min: 5, max: 5 };
  return new PostgresStore({ host, database: "postgres", username: "postgres", logging: false, pool });
}

const socketOpts = { transports: ["websocket"], perMessageDeflate: false };
const server = Server({
  games: [require("./game.js")],
  db: process.env.POSTGRES_FOLDER && postgres(process.env.POSTGRES_FOLDER),
  origins: false,
  transport: new SocketIO({ socketOpts }),
});
server.run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
