// Shares or copies a link. Plain http has no share sheet and no clipboard, so there the link is selected in a field.

import { toast, words } from "./site/toasts.js";

const invitation = document.getElementById("invitation-link");

async function copy(url, button) {
  try {
    await navigator.clipboard.writeText(url);
    toast(words.copied);
  } catch {
    const field = invitation?.value === url ? invitation : fieldUnder(button, url);
    field.focus();
    field.select();
    toast(document.execCommand("copy") ? words.copied : words.selected);
  }
}

function fieldUnder(button, value) {
  const row = (button.closest(".sharing") ?? button).parentElement;
  return row.querySelector("[readonly]") ?? row.appendChild(Object.assign(document.createElement(value.includes("\n") ? "textarea" : "input"), { value, readOnly: true, dir: "ltr" }));
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const url = new URL(button.dataset.share ?? button.dataset.copy, location.href).href;
  // Unlike `text`, which only introduces the link, `lines` are the point, and so are copied with it.
  const { lines, text = lines } = button.dataset;
  const whole = lines ? `${lines}\n${url}` : url;
  if (!button.dataset.share || !navigator.share) return copy(whole, button);
  await navigator.share({ text, url }).catch((error) => error.name === "AbortError" || copy(whole, button));
});

invitation?.addEventListener("focus", () => invitation.select());
