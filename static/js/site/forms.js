// What every plain form needs: a current token, and its error in sight.

import { csrfToken } from "./csrf.js";
import { toast, words } from "./toasts.js";

// Sent with no line, a form would be replaced by the browser's own error page.
export let isOffline = false;
addEventListener("offline", () => (isOffline = true));
addEventListener("online", () => (isOffline = false));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (isOffline && form.method === "post" && !event.defaultPrevented) {
    event.preventDefault();
    toast(words.offline);
  }
  const { csrfmiddlewaretoken: token, next } = form.elements;
  if (token) token.value = csrfToken();
  // The address may have changed since the page was drawn, as it does in the calculator and the review.
  if (next?.hasAttribute("data-here")) next.value = location.pathname + location.search + location.hash;
});

// After Back, sending a form again is a new wish and not a double tap.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const input of document.getElementsByName("once")) input.value = crypto.getRandomValues(new Uint32Array(4)).join("");
});

const wrongField = document.querySelector('main [aria-invalid="true"]');
wrongField?.focus({ preventScroll: true });
(wrongField ?? document.querySelector("main .notice.error:not([hidden])"))?.scrollIntoView({ block: "center" });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show-password]");
  if (!button) return;
  const field = document.getElementById(button.dataset.showPassword);
  field.type = field.type === "password" ? "text" : "password";
  field.setAttribute("autocapitalize", "none");
  [button.textContent, button.dataset.otherLabel] = [button.dataset.otherLabel, button.textContent];
});
