const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const server = Server({ games: [require("./game")], db, origins: [Origins.LOCALHOST] });

// `port` goes to Node's listen() as it is, which is the only way to stay on loopback.
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  console.log(`Listening on port ${appServer.address().port}.`);
});
