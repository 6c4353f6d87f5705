// The one handler for htmx's requests: it signs them, drops a double tap, and reports and retries those that fail.

import { csrfToken } from "./csrf.js";
import { toast, toastOf, words } from "./toasts.js";

const RETRY_MS = 4_000;
const failure = document.getElementById("failure");
const sending = new Set();
// The reads that failed, by the element that each should have replaced.
const failed = new Map();
let retryTimer;

const nameOf = ({ path, elt }) => `${path} ${elt.id}`;
const isPoll = (element) => /\bevery\b/.test(element.getAttribute("hx-trigger") ?? "");

function showFailures() {
  for (const target of failed.keys()) if (!target.isConnected) failed.delete(target);
  if (!failed.size) failure.replaceChildren();
  else if (!failure.firstChild) failure.append(toastOf(words.retrying));
}

function retry() {
  showFailures();
  for (const sendAgain of failed.values()) sendAgain();
}

function reasonFor(status) {
  if (!status) return words.offline;
  return status === 429 || status >= 500 ? words.busy : words.expired;
}

function onFailure({ target, xhr, requestConfig }) {
  const { elt } = requestConfig;
  // The review's stepping has its own notice, and its own queue of positions.
  if (elt.id === "review") return;
  const mayPass = !xhr.status || xhr.status === 429 || xhr.status >= 500;
  // A change is sent again only by the player, since it may have arrived.
  if (!mayPass || (requestConfig.verb !== "get" && !isPoll(elt))) return toast(reasonFor(xhr.status));
  target.toggleAttribute("data-stale", true);
  failed.set(target, () => isPoll(elt) || htmx.ajax("GET", requestConfig.path, { source: elt }).catch(() => {}));
  showFailures();
  clearTimeout(retryTimer);
  retryTimer = setTimeout(retry, RETRY_MS * (1 + Math.random()));
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  detail.headers["X-CSRFToken"] = csrfToken();
  delete detail.parameters.csrfmiddlewaretoken;
});

// The button may have been redrawn between the two taps, so it is known by its address and id.
document.addEventListener("htmx:confirm", (event) => {
  if (sending.has(nameOf(event.detail))) event.preventDefault();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { requestConfig, target, xhr } = detail;
  if (requestConfig.verb !== "get") sending.add(nameOf(requestConfig));
  // On the request itself, since htmx's own events do not bubble from an element that has been replaced.
  xhr.addEventListener("loadend", () => sending.delete(nameOf(requestConfig)));
  xhr.addEventListener("error", () => onFailure(detail));
  xhr.addEventListener("timeout", () => onFailure(detail));
  xhr.addEventListener("load", () => {
    const showsOwnReason = [400, 409, 413, 429].includes(xhr.status) && !xhr.getResponseHeader("HX-Reswap");
    if (xhr.status >= 400 && !showsOwnReason) return onFailure(detail);
    target.removeAttribute("data-stale");
    failed.delete(target);
    showFailures();
  });
});

addEventListener("online", retry);
