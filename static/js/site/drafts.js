// Keeps what was typed through a change of language, or a sign-in that a form ran into. Passwords are never kept.

const KEY = "basra:drafts";
const FIELDS = 'main :is(textarea, select, input:not([type="password"], [name*="password"], [type="hidden"], [type="file"], [type="range"], [readonly], [data-preference]))';
// What a player typed comes back only to that player. What a visitor or a guest typed follows them into an account.
const { account } = document.body.dataset;
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => `${field.form?.id} ${field.name} ${isTicked(field) ? field.id + field.value : ""}`;

function update(change) {
  try {
    const drafts = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
    sessionStorage.setItem(KEY, JSON.stringify(change(drafts)));
  } catch {
    // Storage is off or full, so the page opens as the server drew it.
  }
}

function restore(values) {
  for (const field of document.querySelectorAll(FIELDS)) {
    if (nameOf(field) in values) field[isTicked(field) ? "checked" : "value"] = values[nameOf(field)];
  }
}

/** What is `unsent` comes back when this page next loads. */
export function keepDrafts(unsent) {
  const fields = [...document.querySelectorAll(FIELDS)];
  const valueOf = (field) => (isTicked(field) ? field.checked : field.dataset.draft || field.value);
  const values = Object.fromEntries(fields.map((field) => [nameOf(field), valueOf(field)]));
  update((drafts) => ({ ...drafts, [location.pathname]: { values, account, unsent } }));
}

document.addEventListener("submit", ({ target: form }) => keepDrafts(form.matches("[data-language]")));

update(({ [location.pathname]: own, ...others }) => {
  if (own?.unsent && (!own.account || own.account === account)) restore(own.values);
  // A form that led to any other page was taken, so its draft is dropped.
  if (!document.querySelector("[data-entrance]")) return {};
  for (const draft of Object.values(others)) draft.unsent = true;
  return others;
});
