// An installed iPhone app shows a download in place of the page, with no way back. So there the file goes to the
// share sheet, which can save it. Every link to a file is marked data-download.

import { toast, toastOf, words } from "./toasts.js";

function nameOf(response) {
  const [, encoded, plain] = /filename\*=utf-8''([^;]+)|filename="([^"]+)"/i.exec(response.headers.get("Content-Disposition")) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}

// Sharing needs a recent tap, and a slow download outlasts the first.
function askForTap(name, action) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: name });
  button.addEventListener("click", action);
  const message = toastOf(`${words.fileReady} `);
  message.dataset.stays = "";
  message.append(button);
  document.getElementById("notice").replaceChildren(message);
}

async function save(address) {
  const response = await fetch(address);
  const name = nameOf(response);
  // A refusal is one of the site's own pages.
  if (!name) return location.assign(address);
  const blob = await response.blob();
  const files = [new File([blob], name, { type: blob.type })];
  if (!navigator.canShare({ files })) return askForTap(name, () => open(address, "_blank"));
  const share = () => navigator.share({ files }).catch((error) => error.name === "AbortError" || askForTap(name, share));
  return share();
}

export const shareFile = (address) => save(address).catch(() => toast(words.offline));

document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[data-download]");
  if (!link || !navigator.standalone) return;
  event.preventDefault();
  if (navigator.canShare) shareFile(link.href);
  else open(link.href, "_blank");
});
