// The motion of a capture, at a table and in a review. The review is silent, so the caller gives the sounds.

import { create, find, room, sideOf } from "./dom.js";
import { arrive, boxOf, depart, floatingCard, pause } from "./flight.js";

/** Flies a card from `origin` to the floor, and on to the pile with what it takes. A basra has a `tag`.
    It stops once it `isOver`: a reader of the review has moved on, or a move has been refused. */
export async function showCapture({ face, origin, floor, lying, taken, tag, pile, sound = () => {}, isOver = () => !floor.isConnected }) {
  const card = floatingCard(face, landingPlace(boxOf(floor), lying[lying.length - 1], taken[taken.length - 1]));
  arrive(card, origin, 280);
  await pause(280);
  if (isOver()) return card;
  for (const one of taken) one.classList.add("taken");
  if (tag) {
    sound("basra");
    await celebrate(floor, tag);
  }
  await pause(520);
  if (!taken.length || isOver()) return card;
  sound(taken.length > 3 ? "sweep" : "capture");
  await gather([card, ...taken], pile);
  return card;
}

/** Where a played card lands: half over a card that it captures, or else at the bottom of the floor. */
function landingPlace(floor, anyCard, taken) {
  const width = boxOf(anyCard)?.width || floor.height / 3;
  if (!taken) return { left: floor.left + (floor.width - width) / 2, top: floor.bottom - width * 1.4, width };
  const under = boxOf(taken);
  return { left: Math.min(under.left + width * 0.45, floor.right - width), top: under.top + width * 0.45, width };
}

// Partners share a pile, which lies by one of them.
export const pileOf = (seat) => find(`.seat.${sideOf(seat)} .pile`);

export async function gather(cards, pile) {
  const place = boxOf(pile);
  for (const card of cards) depart(card, place, 360);
  await pause(360);
}

async function celebrate(floor, tag) {
  const moment = create("p", "basra-moment", room.dataset.basraWords, tag);
  moment.setAttribute("aria-hidden", "true");
  floor.append(moment);
  await pause(900);
}
