// Steps through the review. The server renders each position; this module tracks which one to show next.

import { revealCommentary, revealPosition } from "./fit.js";
import { announce, markPosition } from "./marks.js";

const review = document.getElementById("review");
const slider = document.getElementById("review-slider");
const offline = document.getElementById("review-offline");
const last = Number(slider.max);
const shownPly = () => Number(document.getElementById("position").dataset.ply);

const STEPS = {
  "review-first": () => 0,
  "review-previous": (ply) => Math.max(0, ply - 1),
  "review-next": (ply) => Math.min(last, ply + 1),
  "review-last": () => last,
};
const [BACKWARD, FORWARD] = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
const KEYS = { [BACKWARD]: "review-previous", [FORWARD]: "review-next" };

let ply = shownPly();
// The query of the position to fetch next. Presses that come during a fetch add up here, so none is lost.
let wanted = null;
// The last one asked for, which is drawn again with its grades, so that an open try stays open.
let latest = { query: location.search };
let fetching = false;
// A run of steps is one entry in the browser's history, and each jump is another.
let stepping = false;
// Whether the list of moves and the analysis's panel were drawn before it finished.
let ungraded = false;

function aimAt(target) {
  ply = target;
  slider.value = ply;
  for (const [id, step] of Object.entries(STEPS)) {
    const link = document.getElementById(id);
    link.href = `?ply=${step(ply)}`;
    link.setAttribute("aria-disabled", step(ply) === ply);
  }
}

async function show(query, remember = () => {}) {
  wanted = latest = { query, remember };
  if (fetching) return;
  fetching = true;
  while (wanted) {
    const asked = wanted;
    wanted = null;
    const before = document.getElementById("position");
    const hadFocus = document.activeElement.closest("#commentary");
    const list = document.getElementById("moves");
    const listHadFocus = list.contains(document.activeElement);
    // A long match lists a few rounds. Told the first, the server sends others when the position needs them.
    const listed = ungraded ? "none" : list.dataset.listed;
    const values = { ...(listed && { listed }), ...(ungraded && { findings: "" }) };
    const request = { source: review, target: before, swap: "outerHTML", values };
    await htmx.ajax("GET", location.pathname + asked.query, request).catch(() => {});
    offline.hidden = !before.isConnected;
    if (listed === "none" && !list.isConnected) ungraded = false;
    if (hadFocus) document.getElementById("commentary").focus({ preventScroll: true });
    if (offline.hidden && !wanted) asked.remember(asked.query);
    markPosition(shownPly(), listHadFocus && !list.isConnected);
    // Make the language switch return to this position.
    document.querySelector(".masthead [name=next]")?.setAttribute("value", location.pathname + location.search);
  }
  fetching = false;
  aimAt(shownPly());
  announce();
  revealCommentary();
}

function address(query, isStep) {
  if (query === location.search) return;
  try {
    history[isStep && stepping ? "replaceState" : "pushState"](null, "", query);
    stepping = isStep;
  } catch {
    // Safari refuses more than a hundred history updates in a few seconds. The next update corrects the URL.
  }
}

function stepTo(target) {
  if (target === ply) return;
  aimAt(target);
  show(`?ply=${target}`, (query) => address(query, true));
}

review.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?ply=']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.id in STEPS) return stepTo(STEPS[link.id](ply));
  const query = link.getAttribute("href");
  aimAt(Number(new URLSearchParams(query).get("ply")));
  show(query, (shown) => address(shown, false));
  if (!query.includes("try=")) revealPosition();
});

function followPointer(event) {
  const chart = event.target.closest("#chart, #luck-chart");
  if (!chart) return;
  const box = chart.getBoundingClientRect();
  const along = document.dir === "rtl" ? box.right - event.clientX : event.clientX - box.left;
  stepTo(Math.max(0, Math.min(last, Math.round((along / box.width) * last))));
  if (event.type === "click") revealPosition();
}

review.addEventListener("click", followPointer);
review.addEventListener("pointermove", (event) => event.pointerType === "mouse" && event.buttons && followPointer(event));
slider.addEventListener("input", () => stepTo(slider.valueAsNumber));

document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  stepTo(STEPS[KEYS[event.key]](ply));
});

addEventListener("popstate", () => {
  stepping = false;
  show(location.search);
});
document.addEventListener("review:analysed", () => {
  ungraded = true;
  show(latest.query, latest.remember);
});

aimAt(ply);
markPosition(ply);
revealCommentary();
