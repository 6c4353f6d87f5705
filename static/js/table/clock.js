// Animates the turn clock's ring from the time left in the latest frame. Only the server enforces the deadline.

import { playSound } from "../sound.js";
import { find, isYourTurn, room, table } from "./dom.js";

const URGENT_SECONDS = 5;
const pace = Number(room.dataset.pace);
const offline = document.getElementById("offline");
let endsAt = null;
let lastSecond;

function draw() {
  const seat = find(".on-turn");
  if (endsAt === null || !seat) return;
  // A family's table stops the clock for a line that has dropped, and no frame can come to say so.
  if ("mayPause" in table().dataset && !offline.hidden) {
    table().classList.remove("urgent");
    return find(".seconds").replaceChildren();
  }
  const left = Math.max(0, Math.min(pace, (endsAt - performance.now()) / 1000));
  const second = Math.ceil(left);
  seat.style.setProperty("--left", left / pace);
  table().classList.toggle("urgent", second <= URGENT_SECONDS && left < pace);
  find(".seconds").textContent = second;
  if (isYourTurn() && second !== lastSecond && second > 0 && second < URGENT_SECONDS) playSound("tick");
  lastSecond = second;
}

export function shown(_, arrivedAt) {
  const { clock } = table().dataset;
  endsAt = clock ? arrivedAt + Number(clock) : null;
  draw();
}

export function start() {
  shown(null, performance.now());
  setInterval(draw, 100);
}
