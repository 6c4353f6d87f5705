// Sends this browser's seed: with the request that takes a seat, which saves a round trip, or else when asked.

import { room, table } from "./dom.js";
import { keptSeed } from "./kept-seed.js";

let connection;

export function start(opened) {
  connection = opened;
  if (table().matches("[data-unseeded].in-play")) keptSeed(0);
  room.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.path.endsWith("/join/") && table().dataset.status === "waiting") detail.parameters.seed = keptSeed();
  });
}

export function shown() {
  if ("wantsSeed" in table().dataset) connection.send({ seed: keptSeed() });
}
