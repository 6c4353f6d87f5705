// Explains each new thing once in a player's first match. A tip comes with their turn, so there is time to read it.

import { announce } from "./attention.js";
import { isYourTurn, table } from "./dom.js";

const KEY = "basra:tips";
const STOP = "stop";
// What must be on the page for each tip to apply.
const SIGNS = {
  tap: '[data-confirm-moves="on"]',
  basra: ".basras .face",
  burnt: ".floor .burnt",
  capture: '[data-move*=" x "]',
  jack: '.hand [data-card^="J"]',
  joker: '.hand [data-card^="X"]',
  komi: '.hand [data-card="7D"]',
  partner: ".partner",
  pile: ".at-bottom .pile:not(.none)",
  race: ".race.leads",
  buried: ".buried",
  target: ".scoreboard",
  flip: "#flip",
  debt: ".debt",
  last: "#flip",
};

const strip = document.getElementById("tips");
let seen = [];
let shownAtPly;

// As in room.css.
const isCrowdedOut = () => document.querySelector("#other-rules:not([hidden])") && matchMedia("(max-height: 700px)").matches;

function remember(name) {
  seen.push(name);
  try {
    localStorage.setItem(KEY, seen.join(" "));
  } catch {
    // If storage is disabled, the tips start again with the next page.
  }
}

export function shown() {
  if (!strip) return;
  const { ply, status, owed } = table().dataset;
  // Owed cards pay themselves at once, and a round's score would cover the tip.
  const canRead = isYourTurn() && !Number(owed) && document.getElementById("round-panel").hidden && !isCrowdedOut();
  if (status !== "playing" || seen.includes(STOP)) strip.hidden = true;
  else if (canRead && ply !== shownAtPly) {
    shownAtPly = ply;
    showNext();
  }
}

function showNext() {
  const tips = [...strip.querySelectorAll("[data-tip]")];
  const next = tips.find(({ dataset }) => !seen.includes(dataset.tip) && document.querySelector(SIGNS[dataset.tip]));
  for (const tip of tips) tip.hidden = tip !== next;
  strip.hidden = !next;
  if (!next) return;
  remember(next.dataset.tip);
  announce(next.textContent);
}

export function start() {
  try {
    seen = localStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    // As in `remember`.
  }
  document.getElementById("stop-tips")?.addEventListener("click", () => {
    remember(STOP);
    shown();
  });
  shown();
}
