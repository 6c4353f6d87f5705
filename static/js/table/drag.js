// Dragging a card from the hand to the table. A copy is what moves, so that a frame may replace the hand meanwhile.

import { endPress } from "../swap.js";
import { find, handCard, room } from "./dom.js";
import { arrive, boxOf, floatingCard } from "./flight.js";
import { aimAt, playChosen, select } from "./hand.js";

// A tap may slip this far. A card must also be this far above the hand to be played.
const SLIP_PX = 16;

// The card under the finger, and where that went down.
let held = null;
let copy = null;

const isOverTable = ({ clientY }) => clientY < boxOf(find(".hand")).top - SLIP_PX;

function onDown({ target, isPrimary, button, pointerId, clientX, clientY }) {
  if (!isPrimary) return;
  if (copy) letGo();
  const card = !button && target.closest(".hand [data-card]")?.dataset.card;
  held = card ? { card, pointerId, x: clientX, y: clientY } : null;
}

function lift() {
  const card = handCard(held.card);
  copy = floatingCard(card.querySelector(".face"), boxOf(card));
  copy.classList.replace("floating", "dragged");
  room.setPointerCapture(held.pointerId);
  endPress();
  room.dispatchEvent(new Event("card:lifted"));
  select(held.card);
  shown();
}

function onMove(event) {
  if (event.pointerId !== held?.pointerId || (!copy && held.y - event.clientY < SLIP_PX)) return;
  if (!handCard(held.card)) return letGo();
  if (!copy) lift();
  copy.style.transform = `translate(${event.clientX - held.x}px, ${event.clientY - held.y}px)`;
  copy.classList.toggle("would-play", isOverTable(event));
  aimAt(document.elementFromPoint(event.clientX, event.clientY)?.closest(".floor [data-card]")?.dataset.card);
}

function onUp(event) {
  if (event.pointerId !== held?.pointerId) return;
  if (!copy) return letGo();
  ignoreClick();
  const [card, from] = [held.card, boxOf(copy)];
  letGo();
  if (event.type === "pointerup" && isOverTable(event)) playChosen(from);
  else select(null);
  const kept = handCard(card);
  if (kept) arrive(kept, from, 200);
}

function letGo() {
  copy?.remove();
  find(".lifted")?.classList.remove("lifted");
  held = copy = null;
}

/** A mouse's drag ends with a click, which would count as a tap. */
function ignoreClick() {
  const ignore = (click) => click.stopPropagation();
  addEventListener("click", ignore, true);
  setTimeout(() => removeEventListener("click", ignore, true));
}

export function shown() {
  if (!copy) return;
  const card = handCard(held.card);
  if (card) card.classList.add("lifted");
  else letGo();
}

export function start() {
  addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onUp);
  addEventListener("pointercancel", onUp);
}
