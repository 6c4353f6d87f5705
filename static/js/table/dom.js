// The table is replaced by every frame, so its parts are looked up each time.

export const room = document.getElementById("room");
export const table = () => document.getElementById("table");
export const find = (selector) => table().querySelector(selector);
export const findAll = (selector) => [...table().querySelectorAll(selector)];
export const isYourTurn = () => table().dataset.yourTurn === "true";
export const floorCards = () => findAll(".floor [data-card]");
export const handCards = () => findAll(".hand [data-card]:not(.sent)");
export const handCard = (code) => handCards().find((card) => card.dataset.card === code);
/** The cards that an attribute lists. */
export const cardsIn = (list = "") => list.split(" ").filter(Boolean);
export const handWords = document.getElementById("hand-words")?.dataset;
/** A seat's class for its side, such as "side-0". */
export const sideOf = (seat) => seat.className.match(/side-\d/)[0];

export function create(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** The factor by which the server scales all its pauses. */
export const siteTempo = Number(room.dataset.tempo);
const readTempo = () => siteTempo * Number(getComputedStyle(room).getPropertyValue("--motion") || 1);
/** Every animation and wait is scaled by this. It follows "Brisk motion", so read it each time. */
export let tempo = readTempo();
document.addEventListener("basra:preference", () => (tempo = readTempo()));
