// Checks the shuffle that the page shows against what this browser kept from before the deal.

import { fromHex, sha256, toHex } from "./sha256.js";
import { freshDeck, shuffled } from "./shuffle.js";

const KEPT = "basra:shuffle:";
const panel = document.getElementById("shuffle");
const texts = (selector) => [...panel.querySelectorAll(selector)].map((element) => element.textContent.trim());

function keptUnder(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key));
    return typeof kept?.commitment === "string" ? kept : null;
  } catch {
    return null;
  }
}

function keptKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(KEPT));
  } catch {
    return [];
  }
}

// An uploaded record has no match id. Searching by seed as well detects a record whose commitment was replaced.
function findKept(commitment, seeds) {
  if (panel.dataset.match) return keptUnder(KEPT + panel.dataset.match);
  const all = keptKeys().map(keptUnder).filter(Boolean);
  return all.find((kept) => kept.commitment === commitment) ?? all.find((kept) => kept.seed && seeds.includes(kept.seed));
}

// If the page does not know the viewer's seat, their seed may be in any human player's seat.
function seedFinding(seed, seeds) {
  const own = panel.dataset.ownSeat ? [seeds[panel.dataset.ownSeat]] : texts(".seed:not(.of-bot)");
  if (seed && own.includes(seed)) return "seed-good";
  return !seed || own.includes("") ? "seed-missing" : "seed-bad";
}

function examine() {
  const [commitment] = texts("#shuffle-commitment");
  const secret = fromHex(texts("#shuffle-secret")[0]);
  const seeds = texts(".seed");
  const fresh = freshDeck(panel.dataset.ranks.split(" "), Number(panel.dataset.jokers));
  const badRounds = texts(".deck").flatMap((deck, round) =>
    deck === shuffled(fresh, secret, seeds, round).join(" ") ? [] : [round + 1],
  );
  const findings = [
    toHex(sha256(secret)) === commitment ? "secret-good" : "secret-bad",
    badRounds.length ? "decks-bad" : "decks-good",
  ];
  const kept = findKept(commitment, seeds);
  if (kept) findings.push(kept.commitment === commitment ? "commitment-good" : "commitment-bad", seedFinding(kept.seed, seeds));
  return { findings, badRounds, kept };
}

function verdictOn(findings, kept) {
  if (findings.some((finding) => finding.endsWith("-bad"))) return "failed";
  if (!kept) return "unkept";
  return findings.includes("seed-missing") ? "warned" : "passed";
}

function check() {
  const { findings, badRounds, kept } = examine();
  panel.dataset.outcome = verdictOn(findings, kept);
  document.getElementById("shuffle-bad-rounds").textContent = badRounds.join(", ");
  for (const line of panel.querySelectorAll("[data-finding]")) line.hidden = !findings.includes(line.dataset.finding);
  for (const line of panel.querySelectorAll("[data-verdict]")) line.hidden = line.dataset.verdict !== panel.dataset.outcome;
}

document.getElementById("shuffle-check").addEventListener("click", () => {
  check();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    panel.querySelector("[role=status]").animate({ opacity: [0, 1] }, 400);
  }
});
check();
