// A table that waits: folds its card away, counts down to when a pause can be ended, and offers a pause in the menu.

import { playSound } from "../sound.js";
import { find, isYourTurn, room, table } from "./dom.js";

const callPause = document.getElementById("call-pause");
let timer;

function countDown(button, endsAt) {
  const left = Math.ceil((endsAt - performance.now()) / 1000);
  button.disabled = left > 0;
  button.querySelector(".countdown").textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
  if (left > 0) timer = setTimeout(countDown, 250, button, endsAt);
}

export function shown(before, arrivedAt) {
  const [old, card, locked] = [before?.querySelector("#wait"), find("#wait"), find("[data-locked-for]")];
  if (card && old) card.classList.add("stays");
  if (card && card.dataset.wait === old?.dataset.wait) card.open = old.open;
  if (old?.dataset.wait === "pause" && card?.dataset.wait !== "pause") playSound(isYourTurn() ? "turn" : "join");
  if (callPause) callPause.hidden = !("mayPause" in table().dataset);
  clearTimeout(timer);
  if (locked) countDown(locked, arrivedAt + Number(locked.dataset.lockedFor));
}

export function start() {
  shown(null, performance.now());
  room.addEventListener("click", (event) => {
    if (!event.target.closest("#wait-on")) return;
    find("#wait").open = false;
    find("#wait-heading").focus({ preventScroll: true });
  });
}
