// Applies and saves preferences. Importing this makes every checkbox and radio button with data-preference work.

import { csrfToken } from "./site/csrf.js";
import { toast, words } from "./site/toasts.js";

const ADDRESS = "/accounts/preference/";
const root = document.documentElement;
const attribute = (name) => `data-${name.replaceAll("_", "-")}`;
const switches = (name) => document.querySelectorAll(`input[data-preference="${name}"]`);

// One request at a time, so that the last tap is also the last to be saved.
let saving = Promise.resolve();

export function preference(name) {
  return root.getAttribute(attribute(name)) === "on";
}

function apply(name, on) {
  const value = on ? "on" : "off";
  root.setAttribute(attribute(name), value);
  for (const input of switches(name)) input.checked = on;
  document.dispatchEvent(new CustomEvent("basra:preference", { detail: { name, value, on } }));
}

export function setPreference(name, on) {
  apply(name, on);
  saving = saving.then(() => save(name, on ? "on" : "off", () => apply(name, !on)));
}

async function save(name, value, undo = () => {}) {
  const body = new URLSearchParams({ name, value });
  if ("signedIn" in document.body.dataset) body.set("account", "on");
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body, keepalive: true };
  const status = await fetch(ADDRESS, request).then((response) => response.status, () => 0);
  if (status === 204) return;
  toast(status === 403 ? words.signedOut : words.unsaved);
  // At the table the choice still holds for this match, so that a player with no line can mute it.
  if (!document.getElementById("room")) undo();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("input[type=checkbox][data-preference]")) setPreference(target.dataset.preference, target.checked);
  if (target.matches("input[type=radio][data-preference]")) saving = saving.then(() => save(target.dataset.preference, target.value));
});
