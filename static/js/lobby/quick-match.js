// The pages that wait for an opponent. Coming to one by Back starts no search.

import { playSound } from "../sound.js";

const progress = document.getElementById("progress");
let stopped = false;

function stop() {
  stopped = true;
  for (const part of document.querySelectorAll("[data-while-seeking]")) part.hidden = true;
  document.getElementById("not-seeking").hidden = false;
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
  else if (detail.fragment.querySelector("#offer") && !document.getElementById("offer")) playSound("join");
});

// The player's own choice replaces the queue that a link chose.
document.getElementById("seek-options").addEventListener("change", () => {
  for (const part of document.querySelectorAll("[name=anyone], #not-usual")) part.remove();
});

// A poll after a button has been pressed would begin the search again.
document.addEventListener("submit", () => (stopped = true));
