// Alerts a player who is not looking, through the tab's title, a sound and a screen reader announcement.

import { playSound } from "../sound.js";
import { find, isYourTurn, room, table } from "./dom.js";

const KEPT_ANNOUNCEMENTS = 6;
const title = document.title;
const announcer = document.getElementById("announcer");
const wordsOf = (element) => element?.textContent.replace(/\s+/g, " ").trim();

export function announce(words) {
  if (!words) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (announcer.children.length > KEPT_ANNOUNCEMENTS) announcer.firstChild.remove();
}

/** Under a long result, the offer pushes its own button off a phone's screen. */
function showOffer() {
  if (find("#rematch-offer")) find("#rematch")?.scrollIntoView({ block: "nearest" });
}

export function start() {
  showOffer();
  if (isYourTurn() && !table().dataset.owed) playSound("turn");
}

export function shown(before) {
  const [old, now] = [before.dataset, table().dataset];
  const moved = old.ply !== now.ply || old.status !== now.status;
  document.title = isYourTurn() ? `● ${room.dataset.yourTurnWords} · ${title}` : title;

  if (old.ply !== now.ply) announce(find(".last-move")?.getAttribute("aria-label"));
  if (old.deal !== now.deal) announce(wordsOf(find("template.round-score")?.content));
  const headline = wordsOf(find("[data-announce]"));
  if (headline !== wordsOf(before.querySelector("[data-announce]"))) announce(headline);
  if (moved && isYourTurn()) announce(room.dataset.yourTurnWords);
  if (!before.querySelector("#rematch-offer")) showOffer();

  // In Daq Arba' turns come too often to play a sound for each.
  if (moved && isYourTurn() && !now.owed) playSound("turn");
  if (Number(now.taken) > Number(old.taken)) playSound("join");
  if (old.status === "playing" && now.status === "finished" && now.result) {
    playSound(now.result === "loss" ? "lose" : "win");
  }
}
