// Shows frames one after another, each with its move's animation, however quickly they arrive.

import { playSound } from "../sound.js";
import { pressEnded, swap } from "../swap.js";
import { isYourTurn, table } from "./dom.js";
import { animateChange } from "./motion.js";
import { isBeforeAnswer } from "./sending.js";

// With more frames than this waiting, animations are skipped until the table has caught up.
const LONGEST_QUEUE = 6;

const queue = [];
const listeners = [];
const restListeners = [];
let newestPly = Number(table().dataset.ply);
let showing = false;

export const latestPly = () => newestPly;

/** The listener gets the table that was replaced, and when the new one arrived. */
export const onShown = (listener) => listeners.push(listener);

/** For when the newest table is up and its motion has ended. */
export const onRest = (listener) => restListeners.push(listener);

/** A frame that `isAnswer` ends the wait for the player's move, even if it shows no new move. So does a move's refusal. */
export function receive(html, { isAnswer = false } = {}) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  const notice = parsed.content.getElementById("notice");
  if (notice) playSound("error");
  const isRefusal = Boolean(notice) && !("aside" in notice.dataset);
  const next = parsed.content.getElementById("table");
  if (!next) return swap(html);
  newestPly = Number(next.dataset.ply);
  queue.push({ html, next, notice, isAnswer: isAnswer || isRefusal, arrivedAt: performance.now() });
  if (!showing) showAll();
}

async function showAll() {
  showing = true;
  while (queue.length) {
    // A tap in progress may play a card, which changes what this frame means.
    if (isYourTurn()) await pressEnded();
    const frame = queue.shift();
    if (isBeforeAnswer(frame)) {
      if (frame.notice) swap(frame.notice.outerHTML);
      continue;
    }
    const { html, next, arrivedAt } = frame;
    const before = table();
    const pace = document.hidden || queue.length > LONGEST_QUEUE ? 0 : queue.length > 1 ? 0.6 : 1;
    await animateChange(next, pace, async () => {
      await pressEnded();
      const scrolled = before.scrollTop;
      swap(html);
      table().scrollTop = scrolled;
      for (const listener of listeners) listener(before, arrivedAt);
    }).catch(console.error);
  }
  showing = false;
  for (const listener of restListeners) listener();
}
