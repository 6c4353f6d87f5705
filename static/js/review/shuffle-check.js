// Checks the shuffle that the page shows against what this browser kept from before the deal.

import { fromHex, sha256, toHex } from "./sha256.js";
import { freshDeck, shuffled } from "./shuffle.js";

const KEPT = "basra:shuffle:";
const panel = document.getElementById("shuffle");
const isUnseeded = "unseeded" in panel.dataset;
const texts = (selector) => [...panel.querySelectorAll(selector)].map((element) => element.textContent.trim());

function keptUnder(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key));
    // An offer came with a request for a seat that was never given.
    return typeof kept?.commitment === "string" && !kept.isOffer ? kept : null;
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

// If the page does not know the viewer's seat, their seed may be in any person's seat.
function seedFinding(seed, seeds) {
  const { ownSeat } = panel.dataset;
  const own = ownSeat in seeds ? [seeds[ownSeat]] : texts(".seed:not(.of-bot)");
  if (seed && own.includes(seed)) return "seed-good";
  // Someone who stood up before the deal has a seed and no seat.
  return !seed || own.includes("") || ownSeat === "none" ? "seed-missing" : "seed-bad";
}

// The table shows nobody else's seed, so the match's own review is this browser's first sight of them.
function rememberDeal(kept, deal) {
  try {
    localStorage.setItem(KEPT + panel.dataset.match, JSON.stringify({ ...kept, deal }));
  } catch {
    // An upload of this match will then get the "partial" verdict.
  }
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
  if (texts(".seed.of-bot").some(Boolean)) findings.push("bot-bad");
  const kept = findKept(commitment, seeds);
  if (kept) findings.push(kept.commitment === commitment ? "commitment-good" : "commitment-bad");
  if (kept && !isUnseeded) findings.push(seedFinding(kept.seed, seeds));
  // The first deck stands for the rules too, since they decide which cards there are.
  const deal = toHex(sha256(new TextEncoder().encode([...seeds, texts(".deck")[0]].join("|"))));
  if (kept?.deal && kept.deal !== deal) findings.push("deal-bad");
  return { findings, badRounds, kept, deal };
}

function verdictOn(findings, kept) {
  if (findings.some((finding) => finding.endsWith("-bad"))) return "failed";
  if (!kept) return "unkept";
  if (isUnseeded) return "unseeded";
  if (findings.includes("seed-missing")) return "warned";
  // Whoever wrote an uploaded record could have put in other seeds, and decks to match.
  return panel.dataset.match || kept.deal ? "passed" : "partial";
}

function check() {
  const { findings, badRounds, kept, deal } = examine();
  panel.dataset.outcome = verdictOn(findings, kept);
  // The panel is folded away, but this must be seen.
  if (panel.dataset.outcome === "failed") panel.open = true;
  if (kept && panel.dataset.match && panel.dataset.outcome !== "failed") rememberDeal(kept, deal);
  // An upload's names are not checked, so nothing shows that its other seats were bots.
  const company = !panel.dataset.match ? "upload" : texts(".seed:not(.of-bot)").length > 1 ? "people" : "bots";
  for (const line of panel.querySelectorAll("[data-company]")) line.hidden = line.dataset.company !== company;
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
