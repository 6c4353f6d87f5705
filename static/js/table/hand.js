// Choosing a card and what it takes. Every legal move is a button that the server drew; this only shows and hides.

import { preference } from "../preferences.js";
import { announce } from "./attention.js";
import { cardsIn, create, find, findAll, floorCards, handCard, handCards, handWords, isYourTurn, room, table } from "./dom.js";
import { boxOf } from "./flight.js";
import { onRest } from "./frames.js";
import { sendMove } from "./sending.js";

// More than this need a third row of buttons on a phone.
const MANY_CHOICES = 7;

// A table with no socket has no next turn.
const mayQueue = room.hasAttribute("ws-connect");

let connection;
let selected = null;
// Whether the selected card is to be played as soon as the turn comes.
let isQueued = false;
// Floor cards tapped to narrow a long list of captures, and the move that a hint named.
let wanted = [];
let hinted = null;
let usingKeys = false;

const takesOf = (option) => cardsIn(option.dataset.takes);
const optionsFor = (card) => (isYourTurn() ? findAll(`.options[data-for="${card}"] [data-move]`) : []);
const remainingOptions = () => optionsFor(selected).filter((one) => wanted.every((card) => takesOf(one).includes(card)));

function markFloor(option, others = []) {
  const certain = option ? takesOf(option) : wanted;
  const possible = others.flatMap(takesOf);
  for (const card of floorCards()) {
    card.classList.toggle("would-take", certain.includes(card.dataset.card));
    card.classList.toggle("could-take", possible.includes(card.dataset.card));
  }
}

/** What will become of a card that is chosen while others play. */
const note = () => (mayQueue && selected && !isYourTurn() ? handWords[isQueued ? "queued" : "chosen"] : "");

function draw() {
  const options = remainingOptions();
  for (const card of handCards()) {
    card.setAttribute("aria-pressed", card.dataset.card === selected);
    card.classList.toggle("queued", isQueued && card.dataset.card === selected);
  }
  find(".hand-note")?.remove();
  if (note()) find(".status p")?.prepend(create("small", "hand-note", note()));
  for (const group of findAll(".options")) group.classList.toggle("open", isYourTurn() && group.dataset.for === selected);
  for (const option of optionsFor(selected)) {
    // Once floor cards are tapped, the captures that add least to them come first.
    option.style.order = wanted.length ? takesOf(option).length : "";
    option.hidden = !options.includes(option);
    option.classList.toggle("hinted", option.dataset.move === hinted);
  }
  table().classList.toggle("choosing", options.length > 0);
  table().classList.toggle("capturing", options.some((option) => option.dataset.takes));
  table().classList.toggle("picking", optionsFor(selected).length > 1);
  table().classList.toggle("picking-many", optionsFor(selected).length > MANY_CHOICES);
  markFloor(options.length === 1 ? options[0] : options.find((one) => one.dataset.move === hinted), options);
}

export function select(card, { queued = false } = {}) {
  [selected, isQueued, wanted, hinted] = [card, queued && mayQueue, [], null];
  draw();
  announce(note());
}

/** The card flies from the box `origin`, or else from its place in the hand. */
export function play(option, origin) {
  // Owed cards are flipped automatically, so a tap would race with those flips.
  if (!isYourTurn() || Number(table().dataset.owed)) return;
  const source = handCard(option.dataset.move.split(" ")[0]) ?? option;
  const keepsFocus = usingKeys && Boolean(document.activeElement.closest(".hand, .options"));
  origin ??= boxOf(source);
  table().dataset.yourTurn = "false";
  table().classList.add("moving");
  select(null);
  sendMove(connection, option, { source, origin, keepsFocus });
  if (keepsFocus) handCards()[0]?.focus({ preventScroll: true });
}

/** Leaves the captures that take this floor card, which a dragged card is over. */
export function aimAt(card) {
  const aimed = optionsFor(selected).some((option) => takesOf(option).includes(card)) ? [card] : [];
  if (aimed[0] === wanted[0]) return;
  wanted = aimed;
  draw();
}

/** Plays the selected card, now or when the turn comes. With several captures it stays up for the player to pick. */
export function playChosen(origin) {
  const options = remainingOptions();
  if (options.length === 1) play(options[0], origin);
  else if (!isYourTurn()) select(selected, { queued: true });
}

function playQueued() {
  if (!isQueued || !isYourTurn()) return;
  const options = optionsFor(selected);
  if (options.length === 1) return play(options[0]);
  isQueued = false;
  draw();
  announce(find(".picker-help").textContent);
  if (usingKeys && document.activeElement.closest(".hand")) options[0]?.focus();
}

function tapHandCard(card) {
  // This takes two taps even with "Confirm each move" off, or a double tap on one card could play the next as well.
  if (note() && card === selected && !isQueued) return playChosen();
  const options = card === selected ? remainingOptions() : optionsFor(card);
  if (options.length === 1 && (card === selected || !preference("confirm_moves"))) return play(options[0]);
  select(card === selected ? null : card);
  // The button's name says what the card takes, so a screen reader reads it before it is played.
  if (usingKeys) remainingOptions()[0]?.focus();
}

function tapFloorCard(card) {
  if (wanted.includes(card)) wanted = wanted.filter((other) => other !== card);
  else if (remainingOptions().some((option) => takesOf(option).includes(card))) wanted.push(card);
  else if (optionsFor(selected).some((option) => takesOf(option).includes(card))) wanted = [card];
  draw();
  find(".options.open")?.scrollTo(0, 0);
}

function onClick({ target }) {
  const card = target.closest("[data-card]");
  const option = target.closest("[data-move]");
  if (option) play(option);
  else if (card?.closest(".hand")) tapHandCard(card.dataset.card);
  else if (card) tapFloorCard(card.dataset.card);
  else if (target.closest(".floor")) select(null);
}

/** Pointing at a capture, or at a card with only one, shows it on the floor. */
function preview({ target }) {
  if (!isYourTurn() || !find(".options")) return;
  const card = target.closest(".hand [data-card]")?.dataset.card;
  const options = card && !selected ? optionsFor(card) : [target.closest("[data-takes]")].filter(Boolean);
  if (options.length) markFloor(options.length === 1 ? options[0] : null, options);
  else draw();
}

function onKey(event) {
  usingKeys = true;
  if (event.target.closest(".dialog, input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
  // A key that is held down would play card after card.
  if (event.key === "Enter" && event.repeat && event.target.closest("[data-card], [data-takes]")) event.preventDefault();
  if (event.key === "Escape" && selected) {
    handCard(selected)?.focus();
    select(null);
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const row = event.target.matches("[data-takes]") ? remainingOptions() : handCards();
  if (!step || !row.length) return;
  event.preventDefault();
  const at = row.indexOf(event.target);
  row[at < 0 ? 0 : (at + step + row.length) % row.length].focus();
}

function onHint({ detail }) {
  if (detail.ply !== Number(table().dataset.ply)) return;
  select(detail.move.split(" ")[0]);
  hinted = detail.move;
  draw();
  find(".hinted")?.focus();
}

export function start(opened) {
  connection = opened;
  room.addEventListener("click", onClick);
  room.addEventListener("pointerover", (event) => event.pointerType === "mouse" && preview(event));
  room.addEventListener("focusin", preview);
  room.addEventListener("hint", onHint);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (usingKeys = false));
  onRest(playQueued);
  // With no clock of seconds a hidden page closes its socket, and the card would be played on the player's return.
  document.addEventListener("visibilitychange", () => isQueued && room.dataset.pace === "0" && select(selected));
}

let focusedOption = null;
addEventListener("focusin", ({ target }) => (focusedOption = target.matches("[data-takes]") ? target.id : null));

export function shown(before) {
  if (!handCard(selected) || before.dataset.deal !== table().dataset.deal) [selected, isQueued] = [null, false];
  if (before.dataset.ply !== table().dataset.ply) [wanted, hinted] = [[], null];
  draw();
  if (document.activeElement !== document.body) return;
  // An option can be focused only after its group has reopened. If its card was played, focus the next card.
  const heir = document.getElementById(focusedOption) ?? (usingKeys ? find(".hand button, #outcome") : null);
  heir?.focus({ preventScroll: true });
}
