// The page that waits for an opponent. Coming to it by Back starts no search.

const progress = document.getElementById("progress");
let stopped = false;

function stop() {
  stopped = true;
  for (const id of ["seeking", "other-queues", "seek-form", "not-seeking"]) document.getElementById(id).hidden = id !== "not-seeking";
}

progress.addEventListener("htmx:confirm", (event) => stopped && event.preventDefault());

// The table takes this page's place in the history, so Back from it leads to the lobby.
progress.addEventListener("htmx:beforeOnLoad", (event) => {
  const table = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!table) return;
  event.preventDefault();
  stopped = true;
  location.replace(table);
});

progress.addEventListener("htmx:afterSwap", () => {
  if (progress.querySelector("[data-offer-bot]")) document.getElementById("bot-offer").hidden = false;
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) stop();
  else htmx.trigger(progress, "seek");
});
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") stop();

// A list that is replaced between a press and its release would lose the tap.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.fragment.textContent === detail.target.textContent) detail.shouldSwap = false;
});

// The player's own choice replaces the queue that a link chose.
document.getElementById("seek-options").addEventListener("change", () => document.querySelector("[name=anyone]")?.remove());
