// Copies the table's state to classes on the room, for the styles of the bar, the menu and the stage.

import { room, table } from "./dom.js";

const CLASSES = {
  "is-waiting": '[data-status="waiting"]',
  "is-playing": '[data-status="playing"]',
  "is-finished": '[data-status="finished"]',
  "is-aborted": '[data-status="aborted"]',
  "is-rated": "[data-rated]",
  "is-seated": "[data-own-seat]",
  "may-resign": ".in-play[data-may-play]",
};

export function shown() {
  for (const [name, selector] of Object.entries(CLASSES)) room.classList.toggle(name, table().matches(selector));
}

export const start = shown;
