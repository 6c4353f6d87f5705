// Takes away the line on how this table's rules differ, once the player has played a card.

import { table } from "./dom.js";

export function shown() {
  const { status, ply, ownSeat } = table().dataset;
  const isBeforeFirstCard = status === "waiting" || (status === "playing" && Number(ply) <= Number(ownSeat));
  if (!isBeforeFirstCard) document.getElementById("other-rules")?.remove();
}

export const start = shown;
