// The score that comes up by itself when a round ends. Bots wait for it until everyone has tapped past it.

import { find, isYourTurn, room, siteTempo, table } from "./dom.js";

// Shorter than the time for which the server holds bots and clocks.
const ROUND_SCORE_MS = 6_500;
const roundPanel = document.getElementById("round-panel");
let connection, closing, holding;
let isHeld = false;

function tapPast() {
  if (roundPanel.hidden) return;
  roundPanel.hidden = true;
  // Rounds are counted from 0 here, so this one's number is that of the last, counted from 1.
  const read = Number(table().dataset.deal.split(".")[0]);
  // The player on turn says so by playing.
  if (!isYourTurn()) connection.send({ read });
}

function onClick({ target }) {
  if (target.closest("#play-on, .hand")) tapPast();
  // Someone who is reading the score keeps it until they close it.
  else if (roundPanel.contains(target)) clearTimeout(closing);
}

/** Once the leader has played and the time for reading is over, the next player's clock is running. */
function closeForTurn() {
  if (!isHeld && isYourTurn() && !find("template.round-score")) roundPanel.hidden = true;
}

function open(score) {
  // The panel may cover the round's last move, so it shows that too.
  const parts = [find(".last-move"), score.content].map((part) => part.cloneNode(true));
  document.getElementById("round-panel-sheet").replaceChildren(...parts);
  roundPanel.hidden = false;
  clearTimeout(closing);
  clearTimeout(holding);
  closing = setTimeout(() => (roundPanel.hidden = true), ROUND_SCORE_MS * Math.max(1, siteTempo));
  isHeld = true;
  holding = setTimeout(() => {
    isHeld = false;
    closeForTurn();
  }, ROUND_SCORE_MS * siteTempo);
}

export function start(opened) {
  connection = opened;
  room.addEventListener("click", onClick);
  room.addEventListener("card:lifted", tapPast);
  roundPanel.addEventListener("scroll", () => clearTimeout(closing));
}

export function shown(before) {
  const score = find("template.round-score");
  if (score && before.dataset.deal !== table().dataset.deal) open(score);
  if (table().dataset.status !== "playing") roundPanel.hidden = true;
  else closeForTurn();
}
