// Auto-flip in Daq Arba'. It lives in the page, so that a player who has gone away still runs out of time.

import { preference } from "../preferences.js";
import { find, isYourTurn, tempo } from "./dom.js";
import { play } from "./hand.js";

const DELAY_MS = 650;
let timer;

export function shown() {
  clearTimeout(timer);
  if (preference("auto_flip") && isYourTurn() && find("#flip")) {
    timer = setTimeout(() => play(find("#flip")), DELAY_MS * tempo);
  }
}

export function start() {
  document.addEventListener("basra:preference", shown);
}
