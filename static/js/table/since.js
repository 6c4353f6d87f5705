// The moves that a returning player missed are shown until the next one is made.
import { table } from "./dom.js";

export function shown(before) {
  const [old, now] = [before.dataset, table().dataset];
  if (old.ply !== now.ply || old.status !== now.status) document.getElementById("since")?.remove();
}
