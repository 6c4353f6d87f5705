// Shows the notices that a page's socket brings: the badge's count, and a pop-up for each new one.
import { markSeen, whenLooking } from "./seen.js";

const POPUP_MS = 10_000;
const popups = Object.assign(document.createElement("div"), { id: "popups" });
popups.setAttribute("role", "status");
document.getElementById("toasts").append(popups);

function show(html) {
  const frame = new DOMParser().parseFromString(html, "text/html").body.firstChild;
  const ids = frame.dataset.inbox.split(" ").filter(Boolean);
  whenLooking(frame.dataset.here.split(" ").filter(Boolean));
  for (const badge of document.querySelectorAll("[data-badge]")) Object.assign(badge, { textContent: ids.length, hidden: !ids.length });
  document.body.toggleAttribute("data-has-turn", "hasTurn" in frame.dataset);
  for (const popup of [...popups.children]) if (!ids.includes(popup.dataset.id)) popup.remove();
  for (const popup of [...frame.children]) {
    const { href, dataset } = popup.firstElementChild;
    if (dataset.goIf && document.querySelector(dataset.goIf)) return location.assign(href);
    if (document.querySelector(["#inbox", `[data-id="${popup.dataset.id}"]`, dataset.skipIf].filter(Boolean).join())) continue;
    popup.addEventListener("click", () => markSeen([popup.dataset.id]));
    popup.lastElementChild.addEventListener("click", () => popup.remove());
    popups.append(popup);
    if (!dataset.goIf) setTimeout(() => popup.remove(), POPUP_MS);
  }
  htmx.trigger(document.body, "notices");
}

document.addEventListener("socket:frame", (event) => {
  if (!event.detail.startsWith("<div data-inbox")) return;
  event.preventDefault();
  show(event.detail);
});
