// Measures what the styles cannot on older phones, which have no container units: the floor, and the size of text.

import { find, room, table } from "./dom.js";

// A screen narrower than this in ems, or nearly as short, gets the layout in large-text.css.
const NARROWEST_EMS = 19;

function measure() {
  const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
  room.classList.toggle("large-text", Math.min(room.clientWidth, room.clientHeight * 1.2) < NARROWEST_EMS * em);
  const floor = find(".floor");
  if (!floor) return;
  room.style.setProperty("--floor-width", `${floor.clientWidth}px`);
  room.style.setProperty("--floor-height", `${floor.clientHeight}px`);
}

// Waiting for the next paint keeps the observer from changing what it observes.
const observer = new ResizeObserver(() => requestAnimationFrame(measure));

export function shown() {
  measure();
  observer.disconnect();
  observer.observe(find(".floor") ?? table());
}

export function start() {
  room.addEventListener("card:played", measure);
  shown();
}
