// The player's move, from the tap until a frame says what became of it.

import { toast } from "../site/toasts.js";
import { playSound } from "../sound.js";
import { showAhead } from "./ahead.js";
import { announce } from "./attention.js";
import { cardsIn, create, find, handWords, table } from "./dom.js";

// Longer than the round trip of an ordinary mobile line.
const UNCONFIRMED_AFTER_MS = 1_000;

let sent = null;

/** `source` is the card in the hand, and `origin` the box that it flies from. */
export function sendMove(connection, { dataset }, { source, origin, keepsFocus }) {
  const { ply } = table().dataset;
  connection.sendSurely({ move: dataset.move, ply }, () => (sent.isGivenUp = true));
  const takes = cardsIn(dataset.takes);
  const ahead = showAhead({ source, origin, takes, basra: dataset.basra });
  const timer = setTimeout(showUnconfirmed, UNCONFIRMED_AFTER_MS);
  sent = { connection, ply: Number(ply), source, takes, keepsFocus, ahead, timer, at: performance.now() };
}

function showUnconfirmed() {
  table().classList.add("unconfirmed");
  find(".status").replaceChildren(create("p", "sending", handWords.sending), find(".seconds"));
  announce(handWords.sending);
}

/** Whether the frame is about something else, such as a seat going away. The answer will be a newer table. */
export function isBeforeAnswer({ next, isAnswer, arrivedAt }) {
  if (!sent || sent.isGivenUp || next.dataset.status !== "playing" || Number(next.dataset.ply) > sent.ply) return false;
  return !isAnswer || arrivedAt < sent.at;
}

/** Ends the wait for an answer. If the move stands, this gives its card; otherwise it puts the cards back. */
export async function settle(next) {
  if (!sent) return null;
  const move = sent;
  sent = null;
  move.connection.answered();
  clearTimeout(move.timer);
  table().classList.remove("unconfirmed");
  find(".sending")?.remove();

  const { tooLate } = (Number(next.dataset.ply) === move.ply + 1 && next.querySelector(".last-move")?.dataset) || {};
  if (tooLate) {
    playSound("error");
    toast(tooLate);
  }
  if (isShownBy(next, move)) {
    await move.ahead.ended;
    return move.ahead.card;
  }
  if (move.isGivenUp && !tooLate) toast(handWords.unanswered);
  const returned = move.ahead.putBack();
  if (move.keepsFocus) move.source.focus({ preventScroll: true });
  await returned;
  return null;
}

function isShownBy(next, { ply, source, takes }) {
  const { card } = source.dataset;
  const movesOn = Number(next.dataset.ply) - ply;
  // A new socket may bring a much later table. If the move was not played, the server says so next.
  if (movesOn !== 1) return movesOn > 1 && !next.querySelector(`.hand [data-card="${card}"]`);
  const last = next.querySelector(".last-move")?.dataset;
  if (!last || last.by !== table().dataset.ownSeat) return false;
  return !card || (last.played === card && cardsIn(last.took).sort().join() === [...takes].sort().join());
}
