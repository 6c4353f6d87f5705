// This browser's part in the shuffle. It stores the commitment that it saw and the seed that it then generated,
// so that the review can check them once the secret is revealed.

const KEY = "basra:shuffle:";
const key = () => KEY + document.getElementById("room").dataset.code;
let kept;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(key()));
  } catch {
    return null;
  }
}

function store(entry) {
  kept = entry;
  try {
    localStorage.setItem(key(), JSON.stringify(entry));
  } catch {
    // If storage is disabled, the seed is still used, but the review cannot compare it with a stored copy.
  }
  return entry.seed;
}

function fresh(seedBytes) {
  const bytes = crypto.getRandomValues(new Uint8Array(seedBytes));
  const { commitment } = document.getElementById("table").dataset;
  return { commitment, seed: [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("") };
}

/** The same each time at one table. */
export const keptSeed = (seedBytes = 16) => store({ ...(kept ?? stored() ?? fresh(seedBytes)), isOffer: undefined });

/** For a request for a seat, which may be refused. The review ignores it until `confirmSeed`. */
export const offeredSeed = () => store(kept ?? stored() ?? { ...fresh(16), isOffer: true });

export function confirmSeed() {
  if ((kept ??= stored())?.isOffer) keptSeed();
}
