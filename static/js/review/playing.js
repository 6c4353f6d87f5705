// Puts a position on the table, and shows the move that led to it with the live table's motion.

import { showCapture } from "../table/capture.js";
import { create, room } from "../table/dom.js";
import { arrive, boxOf, reducedMotion } from "../table/flight.js";

const position = () => document.getElementById("position");
const cardsIn = (parent) => [...parent.querySelectorAll("[data-card], [data-was]")];
const codeOf = (card) => card.dataset.card ?? card.dataset.was;

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function endMotion() {
  for (const leftover of room.querySelectorAll(".replay, .floating")) leftover.remove();
}

/** The element itself stays, since a request that is on its way has it as its target. */
export function lay(html, slides) {
  const [table, next] = [position(), parsed(html)];
  const places = new Map(slides ? cardsIn(table).map((card) => [codeOf(card), boxOf(card)]) : []);
  table.replaceChildren(...next.children);
  Object.assign(table.dataset, next.dataset);
  if (slides) for (const card of cardsIn(table)) arrive(card, places.get(codeOf(card)), 220);
}

/** The position is already there, so that it can be read and left at once. The one before it is played over it. */
export async function playMove(htmlBefore) {
  const { by, played, took, basra } = position().dataset;
  if (!played || !htmlBefore || reducedMotion.matches) return;
  const seatIn = (table) => table.querySelector(`[data-seat="${by}"]`);
  if (!took) {
    const laid = position().querySelector(".laid");
    return laid && arrive(laid, boxOf(seatIn(position()).querySelector(".open-hand")), 320);
  }
  const before = parsed(htmlBefore);
  const [seat, floor] = [seatIn(before), before.querySelector(".open-floor")];
  const [inHand, lying] = [seat.querySelector(`[data-card="${played}"]`), cardsIn(floor)];
  const taken = lying.filter((card) => took.split(" ").includes(codeOf(card)));
  // The last round's floor can still be lying there, to show a better move.
  if (!taken.length) return;
  room.append(scenery(before));
  const origin = boxOf(inHand ?? seat.querySelector(".open-hand"));
  if (inHand) inHand.style.visibility = "hidden";
  const face = position().querySelector(".just-played .face");
  const tag = Number(basra) && create("b", "tag strong", `+${basra}`);
  await showCapture({ face, origin, floor, lying, taken, tag, pile: seat.querySelector(".plate") });
  if (before.isConnected) endMotion();
}

/** Leaves nothing by which a script or a screen reader could take it for the position. */
function scenery(table) {
  for (const part of [table, ...table.querySelectorAll("*")]) {
    for (const name of part.getAttributeNames()) if (/^(id$|data-)/.test(name)) part.removeAttribute(name);
    part.classList.remove("better", "laid");
  }
  table.classList.add("replay");
  table.setAttribute("aria-hidden", "true");
  return table;
}
