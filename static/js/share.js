// Shares or copies a link. Plain http has no share sheet and no clipboard, so there the link is selected in a field.

import { toast, words } from "./site/notices.js";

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
  const row = button.parentElement;
  return row.querySelector("input") ?? row.appendChild(Object.assign(document.createElement("input"), { value, readOnly: true, dir: "ltr" }));
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const url = new URL(button.dataset.share ?? button.dataset.copy, location.href).href;
  if (!button.dataset.share || !navigator.share) return copy(url, button);
  await navigator.share({ text: button.dataset.text, url }).catch((error) => error.name === "AbortError" || copy(url, button));
});

invitation?.addEventListener("focus", () => invitation.select());
document.getElementById("not-now")?.addEventListener("click", () => document.getElementById("suggestion").remove());
