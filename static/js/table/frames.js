// Shows frames one after another, each with its move's animation, however quickly they arrive.

import { playSound } from "../sound.js";
import { pressEnded, swap } from "../swap.js";
import { table } from "./dom.js";
import { animateChange } from "./motion.js";

// With more frames than this waiting, animations are skipped until the table has caught up.
const LONGEST_QUEUE = 6;

const queue = [];
const listeners = [];
let newestPly = Number(table().dataset.ply);
let showing = false;

export const latestPly = () => newestPly;

/** The listener gets the table that was replaced, and when the new one arrived. */
export const onShown = (listener) => listeners.push(listener);

export function receive(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  if (parsed.content.getElementById("notice")) playSound("error");
  const next = parsed.content.getElementById("table");
  if (!next) return swap(html);
  newestPly = Number(next.dataset.ply);
  queue.push({ html, next, arrivedAt: performance.now() });
  if (!showing) showAll();
}

async function showAll() {
  showing = true;
  while (queue.length) {
    const { html, next, arrivedAt } = queue.shift();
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
}
