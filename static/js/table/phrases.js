// Sends the player's preset phrases, and shows other players' phrases and the regulars' sayings.

import { preference } from "../preferences.js";
import { playSound } from "../sound.js";
import { find, room, table } from "./dom.js";
import { boxOf } from "./flight.js";

const BUBBLE_MS = 3_500;
const NARROWEST_BUBBLE_PX = 160;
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
  const { width, height } = boxOf(bubble);
  moveTo(bubble, onScreen(seat.left, width), seat.top > innerHeight / 2 ? seat.top - height - 8 : seat.bottom + 8);
}

/** A regular often speaks just as the player's turn begins, so its bubble stays above the floor. */
function placeSaying(bubble, seat) {
  const floorTop = boxOf(find(".floor")).top;
  const topSeat = find(".at-top");
  if (!topSeat || boxOf(topSeat).top >= floorTop) return placeAbove(bubble, seat, floorTop);
  if (topSeat.dataset.seat === bubble.dataset.from) placeBesideFace(bubble, seat, floorTop);
  else placeClearOf(boxOf(topSeat), bubble, seat, floorTop);
}

function placeAbove(bubble, seat, bottom) {
  const { width, height } = boxOf(bubble);
  moveTo(bubble, onScreen(seat.left, width), bottom - height);
}

function placeBesideFace(bubble, seat, floorTop) {
  const leftwards = seat.left > innerWidth - seat.right;
  bubble.querySelector(".portrait").remove();
  bubble.style.maxWidth = `${(leftwards ? seat.left : innerWidth - seat.right) - 16}px`;
  const { width, height } = boxOf(bubble);
  const level = seat.top + (seat.height - height) / 2;
  moveTo(bubble, leftwards ? seat.left - width - 8 : seat.right + 8, Math.min(level, floorTop - height));
}

/** A side seat's bubble goes beside the top seat, or above it on a narrow screen. */
function placeClearOf(topSeat, bubble, seat, floorTop) {
  const isLeft = seat.left < innerWidth / 2;
  const space = (isLeft ? topSeat.left : innerWidth - topSeat.right) - 16;
  if (space < NARROWEST_BUBBLE_PX) return placeAbove(bubble, seat, topSeat.top);
  bubble.style.maxWidth = `${space}px`;
  const { width, height } = boxOf(bubble);
  const left = isLeft ? Math.min(seat.left, topSeat.left - width - 8) : Math.max(seat.left, topSeat.right + 8);
  moveTo(bubble, onScreen(left, width), floorTop - height);
}

function show(bubble) {
  const { from } = bubble.dataset;
  if (!preference("phrases") && from !== table().dataset.ownSeat) return bubble.remove();
  const seat = boxOf(find(`[data-seat="${from}"] .avatar`));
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
