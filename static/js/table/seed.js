// This browser's part in the shuffle. It keeps the commitment that it saw and the seed that it then drew,
// for the review to check against once the secret is shown.

import { room, table } from "./dom.js";

const KEY = `basra:shuffle:${room.dataset.code}`;
let connection, kept;

function keep(commitment) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  kept = { commitment, seed: [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // With storage off the seed still counts; only the later check has less to compare.
  }
}

export function start(opened) {
  connection = opened;
}

export function shown() {
  if (!("wantsSeed" in table().dataset)) return;
  if (!kept) keep(table().dataset.commitment);
  connection.send({ seed: kept.seed });
}
