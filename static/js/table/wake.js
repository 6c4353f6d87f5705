// Keeps the screen on from sitting down until the match ends, where the browser can.

import { table } from "./dom.js";

// The request's promise, from asking until the lock is released.
let held = null;

async function acquire() {
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => (held = null));
    return lock;
  } catch {
    // A phone that is saving its battery refuses. The next frame asks again.
    held = null;
  }
}

export function shown() {
  const wanted = table().matches('[data-status="playing"], [data-status="waiting"][data-own-seat]');
  if (!wanted) held?.then((lock) => lock?.release());
  else if (navigator.wakeLock && !document.hidden) held ??= acquire();
}

export function start() {
  shown();
  // The browser releases the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", shown);
}
