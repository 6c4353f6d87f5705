// Makes each [data-push] switch turn web push on and off for this browser.
import { csrfToken } from "../site/csrf.js";
import { register } from "./worker.js";

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!navigator.serviceWorker || !("PushManager" in window && "Notification" in window)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "";
}

const reasonFor = (error) => obstacle() || error.why || "failed";

function show(on, why = "") {
  document.body.toggleAttribute("data-push-on", on);
  for (const control of document.querySelectorAll("[data-push]")) {
    Object.assign(control.querySelector("input"), { checked: on, disabled: ["insecure", "unsupported"].includes(why) });
    for (const reason of control.querySelectorAll("[data-why]")) reason.hidden = reason.dataset.why !== why;
  }
}

async function post(address, fields) {
  const response = await fetch(address, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(fields) });
  if (response.status !== 204) throw Object.assign(new Error(response.status), { why: response.status === 409 ? "full" : "failed" });
}

async function pushManager() {
  await register();
  return (await navigator.serviceWorker.ready).pushManager;
}

async function subscribe() {
  const [manager, key] = await Promise.all([pushManager(), fetch("/push/key/").then((response) => response.text())]);
  // An earlier one may be dead, or made for another key.
  await (await manager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  await post("/push/subscribe/", { endpoint, ...keys });
  show(true);
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return show(false, obstacle());
  await subscribe();
}

/** A browser may change or drop its subscription and say nothing, as an iPhone does, and so may its push service. */
async function repair(stored) {
  const own = await (await pushManager()).getSubscription();
  if (!own || own.endpoint !== stored) await subscribe();
}

async function closeNotificationsOfThisPage() {
  for (const shown of (await (await navigator.serviceWorker.getRegistration())?.getNotifications?.()) ?? []) if (shown.data === location.pathname) shown.close();
}

async function turnOff() {
  await post("/push/unsubscribe/");
  show(false);
}

// With its socket closed the player is away from the table, so a push goes at once.
document.addEventListener("socket:hidden", (event) => document.body.hasAttribute("data-push-on") && event.preventDefault());

// One change at a time, so that the last tap wins.
let changing = Promise.resolve();
document.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-push]")) return;
  const on = target.checked;
  changing = changing.then(on ? turnOn : turnOff).catch((error) => show(!on, reasonFor(error)));
});

const wanted = !obstacle() && Notification.permission === "granted" && document.querySelector("meta[name=push]");
show(Boolean(wanted?.dataset?.endpoint), obstacle());
if (wanted) {
  changing = repair(wanted.dataset.endpoint).catch((error) => show(false, reasonFor(error)));
  if (!document.hidden) closeNotificationsOfThisPage().catch(() => {});
}
