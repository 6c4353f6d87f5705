// Sends a move to be judged, shows the answer, and plays out the frames that came with it.

import { playSound } from "../sound.js";
import { announce } from "../table/attention.js";
import { find, findAll, room, table } from "../table/dom.js";
import { receive } from "../table/frames.js";

const coach = document.getElementById("coach");
const task = coach.innerHTML;
const firstFrame = table().outerHTML + document.getElementById("sheet").outerHTML;
let waitingFrames = [];
let isSending = false;

const answerFrames = () => [...coach.querySelectorAll("[data-frame]")].map((one) => one.dataset.frame);

/** Each frame is handed over once the last is up, so that none is hurried and a new line can cut in. */
function playOut([first, ...rest]) {
  waitingFrames = rest;
  receive(first, { isAnswer: true });
}

async function ask(values, before = []) {
  if (isSending) return;
  isSending = true;
  coach.setAttribute("aria-busy", "true");
  const earlier = coach.firstElementChild;
  // site/requests.js tells the player why a request failed.
  await htmx.ajax("POST", coach.dataset.address, { source: coach, target: coach, values }).catch(() => {});
  isSending = false;
  coach.removeAttribute("aria-busy");
  if (coach.firstElementChild === earlier) return values.move && playOut([firstFrame]);
  const words = coach.querySelector("[data-outcome]");
  room.classList.add("is-answered");
  playOut([...before, ...answerFrames()]);
  announce(words.textContent);
  if (words.dataset.outcome === "right") playSound("win");
  coach.querySelector(".primary").focus({ preventScroll: true });
}

export const send = ({ move }) => ask({ move });

function tryAgain() {
  if (isSending) return;
  coach.innerHTML = task;
  room.classList.remove("is-answered");
  playOut([firstFrame]);
}

function onClick({ target }) {
  if (target.closest("#again")) tryAgain();
  else if (target.closest("#show-answer")) ask({ answer: "on" }, [firstFrame]);
  else if (target.closest("#replay")) playOut([firstFrame, ...answerFrames()]);
}

function adaptTable() {
  for (const plate of findAll(".plate")) plate.dataset.open = "deal";
  if (!room.classList.contains("is-answered")) return;
  table().dataset.yourTurn = "false";
  find(".on-turn")?.classList.remove("on-turn");
}

export function start() {
  coach.addEventListener("click", onClick);
  adaptTable();
}

export function shown() {
  adaptTable();
  if (waitingFrames.length) receive(waitingFrames.shift());
}
