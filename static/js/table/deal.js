// Lists this deal's moves, beside the felt or in a dialog. Frames carry them as short text, to stay small.

import { create, find, sideOf, table } from "./dom.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const [panel, back, arrow] = document.importNode(document.getElementById("deal-parts").content, true).children;
const list = panel.querySelector("ol");
const dialog = document.getElementById("deal");
let listed = "";

function face(card) {
  const suit = card.startsWith("X") ? "X" : card.slice(-1);
  const svg = back.cloneNode(true);
  const use = svg.firstElementChild;
  use.setAttribute("href", use.getAttribute("href").replace("#back", `#c${card}`));
  svg.setAttribute("class", `face suit-${suit}`);
  svg.removeAttribute("aria-hidden");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", suit === "X" ? "🃏" : card.slice(0, -1) + SUITS[suit]);
  return svg;
}

function row(play) {
  const [by, basra, card, ...taken] = play.split(" ");
  const seat = find(`[data-seat="${by}"]`);
  const cards = create("span", "move-cards", face(card));
  if (taken.length) cards.append(arrow.cloneNode(true), create("span", "overlap", ...taken.map(face)));
  if (Number(basra)) cards.append(create("b", "tag strong", `+${basra}`));
  return create("li", sideOf(seat), create("bdi", "", seat.querySelector(".name").textContent), cards);
}

function copyToDialog() {
  document.getElementById("deal-copy").replaceChildren(list.cloneNode(true));
  dialog.scrollTop = dialog.scrollHeight;
}

export function shown() {
  const { plays = "" } = table().dataset;
  if (!plays.startsWith(listed)) list.replaceChildren();
  if (plays) list.append(...plays.split(",").slice(list.children.length).map(row));
  listed = plays;
  if (!dialog.hidden) copyToDialog();
  if (!find(".sidebar")) return;
  find(".sidebar").append(panel);
  panel.scrollTop = panel.scrollHeight;
}

export function start() {
  dialog.addEventListener("opened", copyToDialog);
  shown();
}
