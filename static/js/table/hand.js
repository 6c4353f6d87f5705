// Choosing a card and what it takes. Every legal move is a button that the server drew; this only shows and hides.

import { preference } from "../preferences.js";
import { find, findAll, floorCards, handCards, isYourTurn, room, table } from "./dom.js";

// More than this need a third row of buttons on a phone.
const MANY_CHOICES = 7;

let connection;
let selected = null;
// Floor cards tapped to narrow a long list of captures, and the move that a hint named.
let wanted = [];
let hinted = null;
let usingKeys = false;

const takesOf = (option) => option.dataset.takes.split(" ").filter(Boolean);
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

function draw() {
  const options = remainingOptions();
  for (const card of handCards()) card.setAttribute("aria-pressed", card.dataset.card === selected);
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

function select(card) {
  [selected, wanted, hinted] = [card, [], null];
  draw();
}

export function play(option) {
  // Owed cards are flipped automatically, so a tap would race with those flips.
  if (!isYourTurn() || Number(table().dataset.owed)) return;
  connection.sendSurely({ move: option.dataset.move, ply: table().dataset.ply });
  // Mark the card as sent right away. The server replies with a whole table, which undoes this if it refuses the move.
  const card = find(`.hand [data-card="${option.dataset.move.split(" ")[0]}"]`) ?? option;
  card.classList.add("sent");
  if (usingKeys) card.focus();
  table().dataset.yourTurn = "false";
  table().classList.add("moving");
  select(null);
  if (option.dataset.takes) markFloor(option);
}

function tapHandCard(card) {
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
  if (event.key === "Escape" && selected) {
    find(`.hand [data-card="${selected}"]`)?.focus();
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
}

let focusedOption = null;
addEventListener("focusin", ({ target }) => (focusedOption = target.matches("[data-takes]") ? target.id : null));

export function shown(before) {
  if (!handCards().some((card) => card.dataset.card === selected)) selected = null;
  if (before.dataset.ply !== table().dataset.ply) [wanted, hinted] = [[], null];
  draw();
  if (document.activeElement !== document.body) return;
  // An option can be focused only after its group has reopened. If its card was played, focus the next card.
  const heir = document.getElementById(focusedOption) ?? (usingKeys ? find(".hand button, #outcome") : null);
  heir?.focus({ preventScroll: true });
}
