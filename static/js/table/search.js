// The search behind a match against the regulars: shows what its frames bring, and goes to the table that is agreed on.

import { toast } from "../site/toasts.js";
import { playSound } from "../sound.js";
import { pressEnded, swap } from "../swap.js";
import { announce } from "./attention.js";
import { room } from "./dom.js";

const byId = (id) => document.getElementById(id);
const offerWords = byId("search")?.dataset.offerWords;
let hasAccepted = false;
let titleBefore = null;

function follow() {
  // A tab in the background goes only if it is the one that accepted.
  if (byId("to-found") && (hasAccepted || !document.hidden)) location.replace(byId("to-found").href);
}

function markTitle(isAsked) {
  if (isAsked) titleBefore ??= document.title;
  if (isAsked || document.title === `● ${offerWords}`) document.title = isAsked ? `● ${offerWords}` : titleBefore;
  if (!isAsked) titleBefore = null;
}

async function show(html) {
  await pressEnded();
  const [offered, noted] = [byId("offer")?.dataset.offer, byId("search-note")];
  swap(html);
  const [isOn, offer, note] = [byId("search").dataset.search === "on", byId("offer"), byId("search-note")];
  room.classList.toggle("is-seeking", isOn);
  markTitle(offer && !offer.dataset.answer);
  if (offer && offer.dataset.offer !== offered) {
    playSound("join");
    announce(offerWords);
  }
  if (note && !noted) toast(note.textContent, { stays: !isOn });
  follow();
}

export function start() {
  if (!offerWords) return;
  document.addEventListener("socket:frame", (event) => {
    if (!event.detail.startsWith("<div data-search")) return;
    event.preventDefault();
    show(event.detail);
  });
  // A new socket says nothing unless there is a search.
  room.addEventListener("htmx:wsOpen", () => show('<div data-search="off" id="search" hx-swap-oob="true"></div>'));
  room.addEventListener("click", ({ target }) => (hasAccepted ||= target.id === "accept-offer"));
  document.addEventListener("visibilitychange", follow);
}
