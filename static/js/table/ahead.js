// The motion of the player's own move, shown ahead of the server's answer. Only cards move: the scores, the piles'
// counts and the last move stay as they are stored.

import { playSound } from "../sound.js";
import { pileOf, showCapture } from "./capture.js";
import { create, find, floorCards, room, table } from "./dom.js";
import { arrive, boxOf, pause, setPace } from "./flight.js";

const FLIGHT_MS = 320;

/** Gives the `card` in flight, a promise that its motion has `ended`, and a way to `putBack` all that it moved. */
export function showAhead({ source, origin, takes, basra }) {
  const [floor, lying, pile] = [find(".floor"), floorCards(), pileOf(find(`[data-seat="${table().dataset.ownSeat}"]`))];
  const taken = lying.filter((one) => takes.includes(one.dataset.card));
  const face = source.querySelector(".face");
  const { size, nextSize = size } = floor.dataset;
  const placeOf = (one) => boxOf(one.matches(".gone") ? pile : one);
  let card;
  let isPutBack = false;

  async function lay() {
    card = create("span", "card ahead", face.cloneNode(true));
    card.setAttribute("aria-hidden", "true");
    floor.append(card);
    floor.dataset.size = nextSize;
    arrive(card, origin, FLIGHT_MS);
    await pause(FLIGHT_MS);
  }

  async function capture() {
    for (const one of taken) one.classList.add("taken");
    const tag = basra && create("b", "tag strong", `+${basra}`);
    const shown = showCapture({ face, origin, floor, lying, taken, tag, pile, sound: playSound, isOver: () => isPutBack });
    card = room.querySelector(".floating");
    await shown;
    if (isPutBack) return;
    card.classList.add("gone");
    for (const one of taken) halt(one).classList.replace("taken", "gone");
  }

  async function putBack() {
    isPutBack = true;
    const [from, places] = [placeOf(card), lying.map(placeOf)];
    card.remove();
    find(".basra-moment")?.remove();
    floor.dataset.size = size;
    for (const one of lying) halt(one).classList.remove("taken", "gone");
    source.classList.remove("sent");
    lying.forEach((one, at) => arrive(one, places[at], FLIGHT_MS));
    arrive(source, from, FLIGHT_MS);
    await pause(FLIGHT_MS);
  }

  setPace(document.hidden ? 0 : 1);
  playSound("place");
  // Daq Arba's stack stays where it is, and its card flies face down, since only the server knows it.
  if (source.dataset.card) source.classList.add("sent");
  const before = lying.map(boxOf);
  // What this move clears from above the table goes now, so that the card lands where the answer will have it.
  room.dispatchEvent(new Event("card:played"));
  const ended = taken.length ? capture() : lay();
  lying.forEach((one, at) => arrive(one, before[at], FLIGHT_MS));
  return { card, ended, putBack };
}

function halt(card) {
  for (const motion of card.getAnimations()) motion.cancel();
  return card;
}
