// Sends the player's preset phrases, and shows other players' phrases and the regulars' sayings.

import { preference } from "../preferences.js";
import { playSound } from "../sound.js";
import { find, room, table } from "./dom.js";

const BUBBLE_MS = 3_500;
const phrases = document.getElementById("phrases");
// A frame may be drawn many times, and its saying is shown once.
let saidAfter;

function show(bubble) {
  const { from } = bubble.dataset;
  if (!preference("phrases") && from !== table().dataset.ownSeat) return bubble.remove();
  const seat = find(`[data-seat="${from}"] .avatar`)?.getBoundingClientRect();
  if (seat) {
    const { width, height } = bubble.getBoundingClientRect();
    const left = Math.max(8, Math.min(seat.left, innerWidth - width - 8));
    const bySeat = seat.top > innerHeight / 2 ? seat.top - height - 8 : seat.bottom + 8;
    // A regular often speaks just as the player's turn begins, so its bubble keeps off the cards.
    const aboveFloor = bubble.matches(".of-regular") && find(".floor");
    const top = aboveFloor ? Math.max(8, aboveFloor.getBoundingClientRect().top - height) : bySeat;
    Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  } else {
    bubble.classList.add("unseated");
  }
  playSound("phrase");
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

export function start(connection) {
  room.addEventListener("click", ({ target }) => {
    const say = target.closest("[data-say]")?.dataset.say;
    if (say) connection.send({ say });
  });
  const watcher = new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach(show));
  watcher.observe(phrases, { childList: true });
  shown();
}

export function shown() {
  const saying = find("template.saying");
  if (!saying || saying.dataset.after === saidAfter) return;
  saidAfter = saying.dataset.after;
  phrases.append(saying.content.cloneNode(true));
}
