// Sends the player's preset phrases, and shows other players' phrases and the regulars' sayings.

import { preference } from "../preferences.js";
import { playSound } from "../sound.js";
import { find, room, table } from "./dom.js";

const BUBBLE_MS = 3_500;
const phrases = document.getElementById("phrases");
const talk = document.getElementById("talk");
// A frame may be drawn many times, and its saying is shown once.
let saidAfter;

const moveTo = (bubble, left, top) => Object.assign(bubble.style, { left: `${left}px`, top: `${Math.max(8, top)}px` });
const onScreen = (left, width) => Math.max(8, Math.min(left, innerWidth - width - 8));

function hush() {
  for (const bubble of phrases.querySelectorAll(".of-regular")) bubble.remove();
}

function placePhrase(bubble, seat) {
  const { width, height } = bubble.getBoundingClientRect();
  moveTo(bubble, onScreen(seat.left, width), seat.top > innerHeight / 2 ? seat.top - height - 8 : seat.bottom + 8);
}

/** A regular often speaks just as the player's turn begins, so its bubble stays above the floor. */
function placeSaying(bubble, seat) {
  const floorTop = find(".floor").getBoundingClientRect().top;
  const isAtTop = seat.top < floorTop && find(`.at-top[data-seat="${bubble.dataset.from}"]`);
  const leftwards = seat.left > innerWidth - seat.right;
  if (isAtTop) {
    // Its own face is right beside it.
    bubble.querySelector(".portrait").remove();
    bubble.style.maxWidth = `${(leftwards ? seat.left : innerWidth - seat.right) - 16}px`;
  }
  const { width, height } = bubble.getBoundingClientRect();
  if (!isAtTop) return moveTo(bubble, onScreen(seat.left, width), floorTop - height);
  const level = seat.top + (seat.height - height) / 2;
  moveTo(bubble, leftwards ? seat.left - width - 8 : seat.right + 8, Math.min(level, floorTop - height));
}

function show(bubble) {
  const { from } = bubble.dataset;
  if (!preference("phrases") && from !== table().dataset.ownSeat) return bubble.remove();
  const seat = find(`[data-seat="${from}"] .avatar`)?.getBoundingClientRect();
  if (!seat) bubble.classList.add("unseated");
  else if (bubble.matches(".of-regular")) placeSaying(bubble, seat);
  else placePhrase(bubble, seat);
  playSound("phrase");
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

export function start(connection) {
  room.addEventListener("click", ({ target }) => {
    const say = target.closest("[data-say]")?.dataset.say;
    if (say) connection.send({ say, speech: talk.dataset.speech });
  });
  talk.addEventListener("change", ({ target }) => target.name === "speech" && (talk.dataset.speech = target.value));
  talk.addEventListener("opened", () => talk.classList.toggle("is-held", Boolean(find(".partner") && !find(".at-top .is-bot, .at-top .is-regular"))));
  const watcher = new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach(show));
  watcher.observe(phrases, { childList: true });
  // A turned phone has its floor somewhere else. The height alone also changes with the browser's own bars.
  matchMedia("(orientation: landscape)").addEventListener("change", hush);
  shown();
}

export function shown() {
  // The result has a last word of its own.
  if (table().dataset.status !== "playing") hush();
  const saying = find("template.saying");
  if (!saying || saying.dataset.after === saidAfter) return;
  saidAfter = saying.dataset.after;
  phrases.append(saying.content.cloneNode(true));
}
