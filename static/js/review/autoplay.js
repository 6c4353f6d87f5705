// Plays the match by itself, until it ends or the reader goes elsewhere in it.

import { reducedMotion } from "../table/flight.js";

const button = document.getElementById("review-play");
// Stands for the run that is going on.
let run = null;

export function stopAutoplay() {
  run = null;
  button.setAttribute("aria-pressed", "false");
}

/** `advance(isFirst)` shows the next move, and resolves once it has been played: to false if there is no more. */
export function startAutoplayWith(advance) {
  button.addEventListener("click", async () => {
    if (run) return stopAutoplay();
    const own = (run = {});
    button.setAttribute("aria-pressed", "true");
    for (let isFirst = true; run === own && (await advance(isFirst)); isFirst = false) {
      // With no motion, a move needs longer to be read.
      await new Promise((resolve) => setTimeout(resolve, reducedMotion.matches ? 1_500 : 800));
    }
    if (run === own) stopAutoplay();
  });
  document.addEventListener("visibilitychange", stopAutoplay);
}
