// Modal dialogs. [data-open] opens the one that it names, and [data-close] or Escape closes it.

import { room } from "./dom.js";

const backdrop = document.getElementById("backdrop");
let dialog = null;
// An id, because a frame may replace the element itself.
let openerId = "";

function open(opened, returnTo) {
  [dialog, openerId] = [opened, returnTo];
  dialog.hidden = backdrop.hidden = false;
  (dialog.querySelector("input[required]") ?? dialog).focus();
  htmx.trigger(dialog, "opened");
}

function close() {
  dialog.hidden = backdrop.hidden = true;
  dialog = null;
  document.getElementById(openerId)?.focus({ preventScroll: true });
}

function onClick({ target }) {
  const opener = target.closest("[data-open]");
  const next = opener && document.getElementById(opener.dataset.open);
  // A button inside a dialog is gone once that has closed, so the focus returns to what opened the first.
  const returnTo = dialog ? openerId : opener?.id;
  if (dialog && (next || target.closest("[data-close]"))) close();
  if (next) open(next, returnTo);
}

function onKey(event) {
  if (!dialog) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  const stops = [...dialog.querySelectorAll("a, button, input, summary, [tabindex]")].filter((one) => one.offsetParent);
  if (event.shiftKey) stops.reverse();
  const at = stops.indexOf(document.activeElement);
  if (at >= 0 && at < stops.length - 1) return;
  event.preventDefault();
  stops[0].focus();
}

export function start() {
  room.addEventListener("click", onClick);
  addEventListener("keydown", onKey);
}
