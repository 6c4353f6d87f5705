// Sends this browser's seed: with the request that takes a seat, which saves a round trip, or else when asked.

import { room, table } from "./dom.js";
import { confirmSeed, keptSeed, offeredSeed } from "./kept-seed.js";

let connection;

export function start(opened) {
  connection = opened;
  if (table().matches("[data-unseeded].in-play")) keptSeed(0);
  room.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.path.endsWith("/join/") && table().dataset.status === "waiting") detail.parameters.seed = offeredSeed();
  });
}

export function shown() {
  if ("ownSeat" in table().dataset) confirmSeed();
  if ("wantsSeed" in table().dataset) connection.send({ seed: keptSeed() });
}
