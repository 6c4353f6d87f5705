// Animates the change from one table to the next. The durations match the server's pauses.

import { playSound } from "../sound.js";
import { gather, pileOf, showCapture } from "./capture.js";
import { find, findAll, floorCards, handCards, room, table } from "./dom.js";
import { arrive, boxOf, pause, setPace } from "./flight.js";
import { settle } from "./sending.js";

/** Calls `swap` exactly once, at the moment when the new table should replace the old. */
export async function animateChange(next, pace, swap) {
  setPace(pace);
  const old = table().dataset;
  const move = next.querySelector(".last-move");
  const isNextMove = old.status === "playing" && move && Number(next.dataset.ply) === Number(old.ply) + 1;
  const isDealt = next.dataset.status === "playing" && next.dataset.deal !== old.deal;
  let places = new Map();
  // The player's own card, if this move was shown as they played it.
  let flown;
  try {
    flown = await settle(next);
    if (isNextMove) places = await showMove(move, next, flown);
  } finally {
    await swap();
    for (const leftover of room.querySelectorAll(".floating, .basra-moment")) leftover.remove();
  }
  for (const card of [...floorCards(), ...handCards()]) arrive(card, places.get(card.dataset.card), 320);
  if (isNextMove) await pause(move.dataset.kind === "lay" && !flown ? 450 : 150);
  if (isDealt) await showDeal(next.dataset.deal.endsWith(".0"));
}

/** Animates the move on the old table, and returns the last position of each remaining card. */
async function showMove(move, next, flown) {
  const { by, kind, played, took } = move.dataset;
  // The old table stays up for a moment, but its turn is over.
  table().dataset.yourTurn = "false";
  table().classList.add("moving");
  const seat = find(`[data-seat="${by}"]`);
  const source = flown ?? find(`.hand [data-card="${played}"]`);
  const origin = boxOf(source ?? (by === table().dataset.ownSeat && find("#flip") || seat.querySelector(".avatar")));
  const places = new Map([...floorCards(), ...handCards()].map((card) => [card.dataset.card, boxOf(card)]));
  const sheet = (next.querySelector("template.round-score")?.content ?? next).querySelector(".score-sheet");
  if (!flown) playSound("place");
  if (kind === "lay" && !sheet && next.dataset.status === "playing") return places.set(played, origin);

  const taken = floorCards().filter((card) => kind === "take-pile" || took.split(" ").includes(card.dataset.card));
  let card = flown;
  // A flip flew face down, so what it takes is yet to be shown.
  if (!flown || kind === "take-pile") {
    if (source) source.style.visibility = "hidden";
    const tag = kind === "basra" && move.querySelector(".tag").cloneNode(true);
    const face = move.querySelector(".played .face");
    const [floor, lying, pile] = [find(".floor"), floorCards(), pileOf(seat)];
    card = await showCapture({ face, origin, floor, lying, taken, tag, pile, sound: playSound });
  } else if (kind === "lay") await pause(480);
  if (!sheet) return places;
  const rest = [...(taken.length ? [] : [card]), ...floorCards().filter((one) => !taken.includes(one))];
  const taker = find(`.seat.side-${sheet.dataset.leftoverSide}`);
  if (rest.length && taker) {
    playSound("sweep");
    await gather(rest, pileOf(taker));
  }
  return new Map();
}

async function showDeal(withFloor) {
  playSound("deal");
  const stock = boxOf(find(".stock .heap") ?? find(".floor"));
  const cards = [...handCards(), ...(withFloor ? floorCards() : [])];
  cards.forEach((card, order) => arrive(card, stock, 320, 1 + order * 70));
  findAll(".held-card").forEach((card, order) => arrive(card, stock, 320, 1 + order * 40));
  await pause(320 + cards.length * 70);
}
