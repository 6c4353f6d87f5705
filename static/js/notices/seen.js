// Tells the server which notices the player has seen, so that it need not push them.
import { csrfToken } from "../site/csrf.js";

// Someone who has not touched the page for this long may have walked away from it.
const IDLE_MS = 60_000;

let touchedAt = Date.now();
let unseen = [];

export function markSeen(ids) {
  const body = new URLSearchParams(ids.map((id) => ["notice", id]));
  // If it is lost, the cost is one needless push.
  fetch("/inbox/read/", { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body, keepalive: true, redirect: "manual" }).catch(() => {});
}

/** For the notices of this page's own table, which the table itself shows. */
export function whenLooking(ids) {
  unseen = ids;
  if (unseen.length && !document.hidden && Date.now() - touchedAt < IDLE_MS) markSeen(unseen.splice(0));
}

for (const name of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(name, () => {
    touchedAt = Date.now();
    whenLooking(unseen);
  }, { passive: true });
}
