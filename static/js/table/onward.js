// When a seeker's opponent leaves before the deal, the search goes on. It replaces this page, so Back does not repeat it.

import { table } from "./dom.js";

const wasSeated = "ownSeat" in table().dataset;

export function shown() {
  const link = document.getElementById("onward");
  // Someone who opens a waiting table again may want to sit at it.
  if (link && (wasSeated || table().dataset.status === "aborted")) location.replace(link.href);
}
