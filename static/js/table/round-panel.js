// The score that comes up by itself when a round ends.

import { find, isYourTurn, room, table } from "./dom.js";

// Shorter than the server's pause before a bot leads the next round.
const ROUND_SCORE_MS = 6_500;
const roundPanel = document.getElementById("round-panel");
let closing;

function onClick({ target }) {
  if (target.closest("#play-on, .hand")) roundPanel.hidden = true;
  // Someone who is reading the score keeps it until they close it.
  else if (roundPanel.contains(target)) clearTimeout(closing);
}

export function start() {
  room.addEventListener("click", onClick);
  roundPanel.addEventListener("scroll", () => clearTimeout(closing));
}

export function shown(before) {
  const score = find("template.round-score");
  if (score && before.dataset.deal !== table().dataset.deal) {
    // The panel may cover the round's last move, so it shows that too.
    const parts = [find(".last-move"), score.content].map((part) => part.cloneNode(true));
    document.getElementById("round-panel-sheet").replaceChildren(...parts);
    roundPanel.hidden = false;
    clearTimeout(closing);
    closing = setTimeout(() => (roundPanel.hidden = true), ROUND_SCORE_MS);
  }
  // Once the leader has played, the next player's clock is running.
  const isTimeToPlay = !score && isYourTurn() && before.dataset.ply !== table().dataset.ply;
  if (isTimeToPlay || table().dataset.status !== "playing") roundPanel.hidden = true;
}
