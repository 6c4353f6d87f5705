// Sends the results that wait, until the server has answered for each. It takes one that comes twice only once.
import { toast } from "../../site/toasts.js";
import { places, results } from "./kept.js";

const LONGEST_REQUEST_MS = 20_000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2_000, 30_000];
let [retryMs, timer, queue] = [FIRST_RETRY_MS, 0, Promise.resolve()];

export const unsent = () => Object.values(results.all()).filter(({ state }) => state === "waiting" || state === "held");

/** Throws unless the answer is JSON. */
export async function ask(address, options) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), LONGEST_REQUEST_MS);
  const response = await fetch(address, { ...options, signal: limit.signal });
  return { status: response.status, ...(await response.json()) };
}

const isCurrent = ({ name, sending }) => results.all()[name]?.sending === sending;

function settle(result, state, { words }, isQuiet) {
  if (!isCurrent(result) || results.all()[result.name].state === state) return;
  results.put(result.name, { ...result, state, words });
  // A pad says it in its own place.
  if (!isQuiet && !document.getElementById("pad-results")) toast(words, { stays: state !== "sent" });
}

async function sendOne(result, token, leaves) {
  const body = new URLSearchParams(`${result.fields}&account=${result.account}&sending=${result.sending}${leaves ? "&leaves" : ""}`);
  const answer = await ask("/pad/send/", { method: "POST", headers: { "X-CSRFToken": token }, body });
  if (!answer.words || answer.status === 429 || answer.status >= 500) throw new Error(answer.status);
  const place = places.all()[result.address];
  if (place && answer.seen) places.put(result.address, { ...place, seen: answer.seen });
  settle(result, answer.status === 200 ? "sent" : "refused", answer);
  if (leaves && answer.link) location.assign(answer.link);
}

async function sendAll(tapped) {
  clearTimeout(timer);
  if (!unsent().length) return;
  try {
    const { place, token, held } = await ask("/pad/setup/");
    for (const result of unsent()) {
      // Whoever else has signed in is told nothing.
      if (result.account !== place.account) settle(result, "held", { words: held }, place.account);
      else if (isCurrent(result)) await sendOne(result, token, result.sending === tapped);
    }
    retryMs = FIRST_RETRY_MS;
  } catch {
    // A browser often says nothing when the signal comes back.
    timer = setTimeout(flush, retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }
}

/** If the sending that was just `tapped` goes through at once, the page goes on to its club or tournament. */
export function flush(tapped) {
  queue = queue.then(() => sendAll(tapped));
}
