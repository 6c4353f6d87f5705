// This browser's part in the shuffle. It stores the commitment that it saw and the seed that it then generated,
// so that the review can check them once the secret is revealed.

const KEY = "basra:shuffle:";
let kept;

/** The same each time at one table. */
export function keptSeed(seedBytes = 16) {
  if (kept) return kept.seed;
  const key = KEY + document.getElementById("room").dataset.code;
  const bytes = crypto.getRandomValues(new Uint8Array(seedBytes));
  const { commitment } = document.getElementById("table").dataset;
  kept = { commitment, seed: [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
  try {
    kept = JSON.parse(localStorage.getItem(key)) ?? kept;
    localStorage.setItem(key, JSON.stringify(kept));
  } catch {
    // If storage is disabled, the seed is still used, but the review cannot compare it with a stored copy.
  }
  return kept.seed;
}
