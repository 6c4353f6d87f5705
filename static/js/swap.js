// Swaps HTML from the server into the page without losing a tap in progress or the keyboard focus.

const LONGEST_PRESS_MS = 1_000;

let press = null;
let release;
addEventListener("pointerdown", () => {
  press = new Promise((resolve) => {
    release = resolve;
    setTimeout(resolve, LONGEST_PRESS_MS);
    addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
    addEventListener("pointercancel", resolve, { once: true });
  });
});

/** A click is lost if its element is replaced between press and release, so swaps wait for this. */
export async function pressEnded() {
  for (let awaited = null; awaited !== press; ) await (awaited = press);
}

/** For a press that will not end in a click. */
export const endPress = () => release?.();

export function swap(html) {
  const focused = document.activeElement;
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  if (focused.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}
