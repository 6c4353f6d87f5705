// Tells someone who was offered a seat that it has gone.

import { toast } from "../site/toasts.js";
import { table } from "./dom.js";

let wasOffered = false;

export function shown() {
  const { dataset } = table();
  const isOutside = !("ownSeat" in dataset) && ["waiting", "playing"].includes(dataset.status);
  const isFull = !("hasRoom" in dataset) && !document.getElementById("no-seat");
  if (wasOffered && isOutside && isFull) toast(document.querySelector(".invited").dataset.taken);
  wasOffered = isOutside && "hasRoom" in dataset;
}

export function start() {
  // A new guest's socket does not know that the seat went to them.
  document.querySelector(".invited form")?.addEventListener("submit", () => (wasOffered = false));
  shown();
}
