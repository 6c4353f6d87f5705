// The moves that a returning player missed are shown until the next one is made.
import { room, table } from "./dom.js";

// What a new socket sent, until the table that it belongs to has been shown.
let arrived;

export function start() {
  room.addEventListener("card:played", () => document.getElementById("since")?.remove());
  document.addEventListener("socket:frame", (event) => {
    if (!event.detail.startsWith('<aside class="since"')) return;
    event.preventDefault();
    arrived = new DOMParser().parseFromString(event.detail, "text/html").body.firstChild;
    shown();
  });
}

export function shown() {
  const { ply, status } = table().dataset;
  const isCurrent = (list) => list?.dataset.atPly === ply && status === "playing";
  const old = document.getElementById("since");
  if (isCurrent(old)) return;
  old?.remove();
  if (isCurrent(arrived)) table().parentElement.prepend(arrived);
}
