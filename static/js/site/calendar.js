// Loads a page again when the day or the month that it shows has ended. See the `until_end_of` tag.

const CHECK_MS = 1_000;
// So that a crowd does not return in the same moment.
const SPREAD_MS = 3_000;

function watch({ turnsAt, turnsIn, then }) {
  // Counted from the server's time, since a phone's may be wrong. But Back can show a copy of any age.
  const isOldCopy = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const due = Math.min(Date.now() + turnsIn * 1000, isOldCopy ? Date.parse(turnsAt) : Infinity) + Math.random() * SPREAD_MS;
  let isLeaving = false;

  // One long timer would stand still while a phone sleeps, so the clock is read again and again.
  async function check() {
    if (isLeaving || document.hidden || Date.now() < due) return;
    isLeaving = true;
    // With no line, the page would be replaced by the browser's own error page.
    const answer = await fetch("/favicon.ico", { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!answer?.ok) isLeaving = false;
    else if (then) location.replace(then);
    else location.reload();
  }

  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

const mark = document.querySelector("[data-turns-at]");
if (mark) watch(mark.dataset);
