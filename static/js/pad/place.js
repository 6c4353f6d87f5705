// Which pad this is: the plain one, a club's or a pairing's. With no line, that is read from the browser's storage.
import { places } from "./outbox/kept.js";
import { ask } from "./outbox/sending.js";
import { element } from "./sheet.js";

const MOST_PAIRINGS_LISTED = 8;
const byId = (id) => document.getElementById(id);
const drawn = JSON.parse(byId("pad-place").textContent);

export const common = JSON.parse(byId("pad-common").textContent);
/** The service worker's copy, which was drawn for a visitor's plain pad whatever the address is. */
export const isCopy = document.body.hasAttribute("data-offline-copy");

function addressIn(query) {
  if (query.has("pairing")) return `tournament=${query.get("tournament")}&pairing=${query.get("pairing")}`;
  return query.has("club") ? `club=${query.get("club")}` : "";
}

export const address = isCopy ? addressIn(new URLSearchParams(location.search)) : drawn.address;

/** Undefined if this browser has not opened it, or has signed out since. */
export const place = () => places.all()[address] ?? (address ? undefined : drawn);

export const titleOf = ({ title, names }) => (names ? `${title}: ${names.map((name) => `\u2068${name}\u2069`).join(" – ")}` : title);

export async function refresh() {
  const fresh = (await ask(`/pad/setup/?${address}`).catch(() => ({}))).place;
  // The stamp of the result that this pad last saw stays, so that it cannot overwrite a later one unawares.
  if (fresh) places.put(address, fresh.key === place()?.key ? { ...fresh, seen: place().seen } : fresh);
}

export function drawPlace() {
  const here = place();
  [byId("pad").hidden, byId("not-here").hidden, byId("to-place").hidden] = [!here, Boolean(here), !here?.link];
  byId("to-place").href = here?.link ?? "";
  byId("to-place").firstChild.textContent = here?.title ?? "";
  byId("known-names").replaceChildren(...(here?.members ?? []).map((value) => element("option", { value })));

  // With no line, no club's or tournament's page can lead to these.
  const others = isCopy && !here?.key ? Object.values(places.all()).filter((other) => other.key) : [];
  const linkTo = (other) => element("a", { className: "button outline wraps", href: `?${other.address}`, textContent: titleOf(other), dir: "auto" });
  const [clubs, pairings] = [others.filter((other) => !other.names), others.filter((other) => other.names)];
  byId("other-pads").replaceChildren(...[...clubs, ...pairings.slice(-MOST_PAIRINGS_LISTED).reverse()].map(linkTo));
  byId("other-pads").hidden = !others.length;
}

if (!isCopy) places.put(address, drawn);
else if (navigator.onLine) refresh();
addEventListener("online", () => isCopy && refresh());
