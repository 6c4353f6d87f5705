// Keeps the positions that the server has drawn, and fetches those that may be wanted next, one request at a time.

import { stopsBeyond, stopsFrom } from "./jumps.js";

// As MOST_STEPS in games/views/review/steps.py.
const MOST_A_REQUEST = 96;
// A match of up to this many moves is fetched whole, once the reader has stayed.
const WHOLE_MATCH = 300;
const STAYED_MS = 3_000;
// A running analysis usually ends within this, and its grades would have everything fetched twice.
const ANALYSIS_MS = 1_000;
const RETRY_MS = 5_000;
const TIMEOUT_MS = 15_000;

const { steps: address, seenFrom } = document.getElementById("review").dataset;
const last = Number(document.getElementById("review-slider").max);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const drawn = new Map();
// Those drawn since the analysis ended. The others are still shown until they are replaced.
let fresh = new Set();
let [ply, onArrival] = [0, () => {}];
let [hasStayed, hasJumped, isHeld, isBusy] = [false, false, false, false];

/** The table and the commentary, as HTML. */
export const stepAt = (wanted) => drawn.get(wanted);

function missing() {
  const lacks = (each) => each >= 0 && each <= last && !fresh.has(each);
  // A moment is played from the position before it.
  const moments = stopsFrom(ply).flatMap((stop) => [stop - 1, stop, stop + 1]);
  const near = [...range(ply - 1, ply + 16), ...moments, ...range(ply - 4, ply), 0, last];
  if (!hasStayed) return near.filter(lacks);
  if (last <= WHOLE_MATCH) return [...near, ...range(ply, last), ...range(0, ply).reverse()].filter(lacks);
  const beyond = stopsBeyond(ply).flatMap((stop) => [stop - 1, stop]);
  // The next tap may be another jump, whose request must not wait behind a large one.
  if (hasJumped) return [...near, ...beyond].filter(lacks);
  // Once one is lacking, many more are fetched with it, so that requests stay few.
  const soon = [...near, ...range(ply, ply + 40), ...beyond, ...range(ply - 24, ply)].filter(lacks);
  return soon.length ? [...soon, ...range(ply, ply + 96), ...range(ply - 48, ply)].filter(lacks) : [];
}

async function fetchMissing() {
  const plies = isBusy || isHeld || document.hidden ? [] : [...new Set(missing())].slice(0, MOST_A_REQUEST);
  if (!plies.length) return;
  isBusy = true;
  const marked = fresh;
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
  const options = { headers: { "HX-Request": "true" }, signal: request.signal };
  const answer = await fetch(`${address}?seat=${seenFrom}&plies=${plies}`, options).catch(() => null);
  const steps = answer?.ok && (await answer.json().catch(() => null));
  clearTimeout(timer);
  // A step that is not here is asked for alone, which shows any refusal. This tries again at a later step.
  if (!steps) return setTimeout(() => (isBusy = false), RETRY_MS);
  for (const each of plies) {
    drawn.set(each, steps[each]);
    marked.add(each);
  }
  isBusy = false;
  onArrival();
  fetchMissing();
}

export function fetchAround(position) {
  hasJumped = Math.abs(position - ply) > 1;
  ply = position;
  fetchMissing();
}

export function fetchAgain() {
  fresh = new Set();
  release();
}

function release() {
  isHeld = false;
  fetchMissing();
}

function stay() {
  hasStayed = true;
  release();
}

/** Nothing is fetched until the page has loaded. */
export function start(position, arrived) {
  [ply, onArrival, isHeld] = [position, arrived, true];
  const begin = () => {
    setTimeout(release, document.querySelector("[data-waits]") ? ANALYSIS_MS : 0);
    setTimeout(stay, STAYED_MS);
  };
  if (document.readyState === "complete") begin();
  else addEventListener("load", begin);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, stay, { once: true });
  document.addEventListener("visibilitychange", fetchMissing);
}
