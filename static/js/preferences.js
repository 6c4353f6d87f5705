// Applies and saves preferences. Importing this makes every <input type="checkbox" data-preference> work.

const ADDRESS = "/accounts/preference/";
const root = document.documentElement;
const attribute = (name) => `data-${name.replaceAll("_", "-")}`;
const switches = (name) => document.querySelectorAll(`input[data-preference="${name}"]`);

// One request at a time, so that the last tap is also the last to be saved.
let saving = Promise.resolve();

export function preference(name) {
  return root.getAttribute(attribute(name)) === "on";
}

export function setPreference(name, on) {
  const value = on ? "on" : "off";
  root.setAttribute(attribute(name), value);
  for (const input of switches(name)) input.checked = on;
  document.dispatchEvent(new CustomEvent("basra:preference", { detail: { name, value, on } }));
  saving = saving.then(() => save(name, value));
}

async function save(name, value) {
  const request = {
    method: "POST",
    headers: JSON.parse(document.body.getAttribute("hx-headers") ?? "{}"),
    body: new URLSearchParams({ name, value }),
    keepalive: true,
  };
  const saved = await fetch(ADDRESS, request).then((response) => response.ok, () => false);
  for (const notice of document.querySelectorAll("[data-preference-unsaved]")) notice.hidden = saved;
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("input[type=checkbox][data-preference]")) setPreference(target.dataset.preference, target.checked);
});
