// Registers the service worker, and makes each [data-push] switch turn web push on and off for this browser.
import { csrfToken } from "../site/csrf.js";

const registering = navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!registering || !("PushManager" in window && "Notification" in window)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "";
}

function show(on, why = "") {
  document.body.toggleAttribute("data-push-on", on);
  for (const control of document.querySelectorAll("[data-push]")) {
    Object.assign(control.querySelector("input"), { checked: on, disabled: ["insecure", "unsupported"].includes(why) });
    for (const reason of control.querySelectorAll("[data-why]")) reason.hidden = reason.dataset.why !== why;
  }
}

async function post(address, fields) {
  const response = await fetch(address, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: new URLSearchParams(fields) });
  if (response.status !== 204) throw new Error(response.status);
}

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return show(false, obstacle());
  const [manager, key] = await Promise.all([pushManager(), fetch("/push/key/").then((response) => response.text())]);
  // An earlier one may be dead, or made for another key.
  await (await manager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  await post("/push/subscribe/", { endpoint, ...keys });
  show(true);
}

async function turnOff() {
  await post("/push/unsubscribe/");
  show(false);
}

// The server pushes only to players with no socket.
document.addEventListener("socket:hidden", (event) => document.body.hasAttribute("data-push-on") && event.preventDefault());

// One change at a time, so that the last tap wins.
let changing = Promise.resolve();
document.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-push]")) return;
  const on = target.checked;
  changing = changing.then(on ? turnOn : turnOff).catch(() => show(!on, obstacle() || "failed"));
});

const mayBeOn = !obstacle() && Notification.permission === "granted";
show(mayBeOn && document.querySelector("meta[name=push]") !== null, obstacle());
