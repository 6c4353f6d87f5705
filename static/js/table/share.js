// Shares a link through the share sheet, or else the clipboard. Plain http has neither, so there it selects the link.

import { toast } from "../site/notices.js";

const link = document.getElementById("invitation-link");
const button = document.getElementById("share");

link.addEventListener("focus", () => link.select());

button.addEventListener("click", async () => {
  try {
    if (navigator.share) return await navigator.share({ text: button.dataset.text, url: link.value });
    await navigator.clipboard.writeText(link.value);
    toast(button.dataset.copied);
  } catch (error) {
    if (error.name === "AbortError") return;
    link.focus();
    toast(document.execCommand("copy") ? button.dataset.copied : button.dataset.selected);
  }
});
