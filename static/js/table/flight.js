// Moving cards about the screen.

import { create, room, tempo } from "./dom.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let pace = 1;

export function setPace(value) {
  pace = value * tempo;
}

// Uses a timer, because an animation's own promise never settles in a tab that has just been hidden.
export const pause = (milliseconds) => pace && new Promise((resolve) => setTimeout(resolve, milliseconds * pace));

export const boxOf = (element) => element?.getBoundingClientRect();

/** The transform that centres the box `from` on the box `to` and scales it to the same height. */
function carrying(from, to) {
  const x = to.left + to.width / 2 - (from.left + from.width / 2);
  const y = to.top + to.height / 2 - (from.top + from.height / 2);
  return `translate(${x}px, ${y}px) scale(${to.height / from.height})`;
}

const isSamePlace = (one, other) => ["left", "top", "width"].every((side) => Math.abs(one[side] - other[side]) < 1);

function animate(element, keyframes, duration, options) {
  if (!pace || reducedMotion.matches) return;
  element.animate(keyframes, { easing: "cubic-bezier(.3,.6,.3,1)", duration: duration * pace, ...options });
}

export function arrive(element, from, duration, delay = 0) {
  const to = boxOf(element);
  if (!from?.height || !to.height || (!delay && isSamePlace(from, to))) return;
  const start = { transform: carrying(to, from), opacity: delay ? 0 : 1 };
  animate(element, [start, { opacity: 1, offset: 0.2 }, {}], duration, { delay: delay * pace, fill: "backwards" });
}

export function depart(element, to, duration) {
  const from = boxOf(element);
  if (!to?.height || !from.height) return;
  const end = { transform: carrying(from, to), opacity: 0 };
  animate(element, [{}, { opacity: 1, offset: 0.85 }, end], duration, { fill: "forwards" });
}

/** A loose card over the table, for one that is in neither a hand nor the floor. */
export function floatingCard(face, { left, top, width }) {
  const card = create("span", "card floating");
  card.setAttribute("aria-hidden", "true");
  card.append(face.cloneNode(true));
  card.style.setProperty("--card", `${width}px`);
  Object.assign(card.style, { left: `${left}px`, top: `${top}px` });
  room.append(card);
  return card;
}
