// Takes away the line on how this table's rules differ, once the player has played a card.

import { room, table } from "./dom.js";

const remove = () => document.getElementById("other-rules")?.remove();

export function shown() {
  const { status, ply, ownSeat } = table().dataset;
  const isBeforeFirstCard = status === "waiting" || (status === "playing" && Number(ply) <= Number(ownSeat));
  if (!isBeforeFirstCard) remove();
}

export function start() {
  room.addEventListener("card:played", remove);
  shown();
}
