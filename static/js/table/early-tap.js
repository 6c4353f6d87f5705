// On a slow line an invitation can be tapped before the page's script has come. Sending the form would then end that
// download, to start it again on the next page. So this runs first, from a small bundle of its own.

import { offeredSeed } from "./kept-seed.js";

// Past this the script may never come, and the form works without it.
const LONGEST_WAIT_MS = 5_000;
let isReady = false;
let isHeld = false;
const ready = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
ready.then(() => (isReady = true));

/** Gives the address to go on to, or nothing if the tap must be made again, which also shows why it was refused. */
async function sitAsGuest(form) {
  const body = new URLSearchParams([...new FormData(form), ["seed", offeredSeed()]]);
  const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  const onward = answer?.headers.get("HX-Redirect");
  if (onward) {
    // This page is leaving, so it need run nothing. Its socket would start the match, and drop at once.
    document.querySelector("script[defer][data-run]").dataset.run = "";
    document.getElementById("room").removeAttribute("ws-connect");
  }
  return onward;
}

async function hold(button) {
  isHeld = true;
  button.setAttribute("aria-disabled", "true");
  const waited = Promise.race([ready, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  // A button can be painted before its form has been read.
  const [onward] = await Promise.all([button.form?.elements.guest && sitAsGuest(button.form), waited]);
  if (onward) return location.assign(onward);
  [isReady, isHeld] = [true, false];
  button.removeAttribute("aria-disabled");
  button.click();
}

addEventListener(
  "click",
  (event) => {
    const button = event.target.closest('[type="submit"][formaction$="/join/"], form[action$="/join/"] [type="submit"]');
    if (!button || (isReady && !isHeld)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isHeld) hold(button);
  },
  true,
);
