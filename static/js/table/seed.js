// This browser's part in the shuffle. It stores the commitment that it saw and the seed that it then generated,
// so that the review can check them once the secret is revealed.

import { room, table } from "./dom.js";

const KEY = `basra:shuffle:${room.dataset.code}`;
let connection, kept;

function keep(commitment, seedBytes = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(seedBytes));
  kept = { commitment, seed: [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // If storage is disabled, the seed is still used, but the review cannot compare it with a stored copy.
  }
}

export function start(opened) {
  connection = opened;
  if (table().matches("[data-unseeded].in-play")) keep(table().dataset.commitment, 0);
}

export function shown() {
  if (!("wantsSeed" in table().dataset)) return;
  if (!kept) keep(table().dataset.commitment);
  connection.send({ seed: kept.seed });
}
