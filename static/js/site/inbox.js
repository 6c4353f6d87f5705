// Shows the notices that a page's socket brings: the badge's count, and a pop-up for each new one.
const POPUP_MS = 10_000;
const popups = document.getElementById("popups");

export function showInbox(html) {
  const frame = new DOMParser().parseFromString(html, "text/html").body.firstChild;
  const ids = frame.dataset.inbox.split(" ").filter(Boolean);
  for (const badge of document.querySelectorAll("[data-badge]")) Object.assign(badge, { textContent: ids.length, hidden: !ids.length });
  for (const popup of [...popups.children]) if (!ids.includes(popup.dataset.id)) popup.remove();
  for (const popup of [...frame.children]) {
    // A result screen shows the offer itself.
    if (popups.querySelector(`[data-id="${popup.dataset.id}"]`) || (popup.dataset.kind === "rematch" && document.getElementById("rematch"))) continue;
    popups.append(popup);
    setTimeout(() => popup.remove(), POPUP_MS);
  }
  htmx.trigger(document.body, "notices");
}
