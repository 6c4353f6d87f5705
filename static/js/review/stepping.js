// Steps through the review. The server draws each position; this module tracks which one to show.

import { startAutoplayWith, stopAutoplay } from "./autoplay.js";
import { keepingInPlace, revealCommentary, revealPosition } from "./fit.js";
import { aimJumps, plyOf } from "./jumps.js";
import { announce, markPosition } from "./marks.js";
import { endMotion, lay, playMove } from "./playing.js";
import * as steps from "./steps.js";

const review = document.getElementById("review");
const slider = document.getElementById("review-slider");
const offline = document.getElementById("review-offline");
const commentary = document.getElementById("commentary");
const last = Number(slider.max);
const shownPly = () => Number(document.getElementById("position").dataset.ply);
const list = () => document.getElementById("moves");

const STEPS = {
  "review-first": () => 0,
  "review-previous": (ply) => Math.max(0, ply - 1),
  "review-next": (ply) => Math.min(last, ply + 1),
  "review-last": () => last,
};
const [BACKWARD, FORWARD] = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
const KEYS = { [BACKWARD]: "review-previous", [FORWARD]: "review-next" };
// Laying out other rounds in the list would hold up the next step, so that waits for a pause.
const LIST_DELAY_MS = 500;

let ply = shownPly();
// The position last asked for. `step` is what steps.js had for it, if it was drawn from there.
let wanted = { query: location.search, isShown: true };
// The request on its way. Presses that come meanwhile only change `wanted`, so none is lost.
let fetching = null;
// A run of steps is one entry in the browser's history, and each jump is another.
let stepping = false;
// Whether the list of moves and the analysis's panel were drawn before it finished.
let ungraded = false;
let listTimer;

const isTry = ({ query }) => new URLSearchParams(query).has("try");
// A long match lists only a few rounds.
const isListed = () => !(ply <= Number(list().dataset.after) || ply >= Number(list().dataset.before));

function aimAt(target) {
  ply = target;
  slider.value = ply;
  for (const [id, step] of Object.entries(STEPS)) {
    const link = document.getElementById(id);
    link.href = `?ply=${step(ply)}`;
    link.setAttribute("aria-disabled", step(ply) === ply);
  }
  aimJumps(ply);
}

function shown() {
  if (!wanted.isShown) wanted.remember?.(wanted.query);
  wanted.isShown = offline.hidden = true;
  markPosition(ply);
  // Make the language switch return to this position.
  document.querySelector(".masthead [name=next]")?.setAttribute("value", location.pathname + location.search);
  announce();
  revealCommentary();
}

/** Draws the wanted position with no request, if it has been fetched. */
function drawFetched() {
  const step = !isTry(wanted) && steps.stepAt(ply);
  if (!step) return false;
  const hadFocus = commentary.contains(document.activeElement);
  lay(step[0], !wanted.plays && Math.abs(ply - shownPly()) === 1);
  commentary.innerHTML = step[1];
  if (hadFocus) commentary.focus({ preventScroll: true });
  wanted.step = step;
  shown();
  playIfDue();
  return true;
}

function playIfDue() {
  const before = steps.stepAt(ply - 1);
  if (!wanted.plays || !wanted.isShown || !before) return;
  wanted.plays = false;
  wanted.motion = playMove(before[0]);
}

/** Asks for what was not fetched ahead: a try, a far position, other rounds for the list, or the findings. */
async function fetchRest() {
  for (let asked; asked !== wanted || ungraded; ) {
    if (wanted.isShown && isListed() && !ungraded) break;
    asked = wanted;
    const [before, oldList, wasUngraded] = [document.getElementById("position"), list(), ungraded];
    const hadFocus = [commentary, oldList].map((part) => part.contains(document.activeElement));
    // Told the first round listed, the server sends others when the position needs them.
    const listed = ungraded ? "none" : oldList.dataset.listed;
    const values = { seat: review.dataset.seenFrom, ...(listed && { listed }), ...(ungraded && { findings: "" }) };
    const request = { source: review, target: before, swap: "outerHTML", values };
    ungraded = false;
    await keepingInPlace(htmx.ajax("GET", location.pathname + asked.query, request).catch(() => {}));
    if (before.isConnected) {
      ungraded ||= wasUngraded;
      if (asked !== wanted) continue;
      if (wanted.isShown) break;
      offline.hidden = false;
      aimAt(shownPly());
      wanted = { query: location.search, isShown: true };
      break;
    }
    if (wasUngraded) steps.fetchAgain();
    aimJumps(ply);
    if (hadFocus[0]) commentary.focus({ preventScroll: true });
    markPosition(shownPly(), hadFocus[1] && !oldList.isConnected);
    if (asked !== wanted) {
      // The answer has covered a later step.
      wanted.isShown = drawFetched();
      continue;
    }
    wanted.step = null;
    shown();
    playIfDue();
  }
}

function catchUp() {
  fetching ??= fetchRest().finally(() => (fetching = null));
  return fetching;
}

function show(query, { remember, plays = false }) {
  endMotion();
  aimAt(Math.max(0, Math.min(last, Math.trunc(plyOf(query)) || 0)));
  wanted = { query, remember, plays };
  steps.fetchAround(ply);
  clearTimeout(listTimer);
  if (!drawFetched() || ungraded) catchUp();
  else if (!isListed()) listTimer = setTimeout(catchUp, LIST_DELAY_MS);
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

const asStep = (query) => address(query, true);

function stepTo(target) {
  stopAutoplay();
  if (target !== ply) show(`?ply=${target}`, { remember: asStep });
}

review.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?ply=']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.id in STEPS) return stepTo(STEPS[link.id](ply));
  stopAutoplay();
  const query = link.getAttribute("href");
  // First, since the cards fly between places on the screen.
  if (!isTry({ query })) revealPosition();
  const plays = link.matches("[data-moment], [data-next], .moments a");
  show(query, { remember: (reached) => address(reached, false), plays });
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
  // There they move the caret.
  if (event.target.matches("textarea, input:not([type=range])")) return;
  event.preventDefault();
  revealPosition();
  stepTo(STEPS[KEYS[event.key]](ply));
});

addEventListener("popstate", () => {
  stepping = false;
  stopAutoplay();
  // A link to a part of the page changes no position.
  if (location.search !== wanted.query) show(location.search, {});
});
document.addEventListener("review:analysed", () => {
  ungraded = true;
  catchUp();
});

startAutoplayWith(async (isFirst) => {
  if (ply === last && !isFirst) return false;
  if (isFirst) revealPosition();
  show(`?ply=${ply === last ? 0 : ply + 1}`, { remember: asStep, plays: true });
  const own = wanted;
  if (!own.isShown) await fetching;
  await own.motion;
  return own.isShown && ply < last;
});

aimAt(ply);
markPosition(ply);
// A link to a position opens at the table, and one to a moment plays it.
if (new URLSearchParams(location.search).has("ply") && !location.hash) {
  revealPosition();
  wanted.plays = !isTry(wanted) && Boolean(document.querySelector(".story [aria-current]"));
}
revealCommentary();
steps.start(ply, () => {
  const isOutdated = !wanted.isShown || (wanted.step && wanted.step !== steps.stepAt(ply));
  if (!(isOutdated && drawFetched())) playIfDue();
});
