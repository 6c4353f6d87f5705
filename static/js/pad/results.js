// Puts a result in the outbox, and says how each one there stands.
import { places, results } from "./outbox/kept.js";
import { flush } from "./outbox/sending.js";
import { address, place, titleOf } from "./place.js";
import { totalsOf } from "./scoring.js";
import { newId } from "./start.js";
import { pad } from "./store.js";

const list = document.getElementById("pad-results");
const figuresOf = (match) => totalsOf(match).map((total, side) => `\u2068${match.names[side]}\u2069 ${total}`).join(" · ");

export function send(match) {
  const { account, sides, seen, names } = place();
  const fields = new URLSearchParams(address);
  for (const [name, value] of Object.entries(sides ? { sides, seen } : { sheet: match.id })) fields.set(name, value);
  for (const [side, total] of totalsOf(match).entries()) {
    fields.append("name", match.names[side]);
    fields.append("points", total);
  }
  // A pairing has one result, and a club one for each match.
  const name = names ? address : match.id;
  const earlier = results.all()[name];
  // A second tap on a result that is on its way is the same sending.
  const isRepeat = earlier?.state === "waiting" && earlier.account === account && earlier.fields === `${fields}`;
  const sending = isRepeat ? earlier.sending : newId();
  results.drop((result) => result.state === "sent");
  results.put(name, { name, address, account, sending, match, fields: `${fields}`, state: "waiting" });
  if (!results.isSaved()) document.getElementById("not-kept").hidden = false;
  list.lastElementChild?.scrollIntoView({ block: "nearest" });
  flush(sending);
}

function noteOf(result, reopen) {
  const note = document.getElementById("pad-result").content.firstElementChild.cloneNode(true);
  const part = (action) => note.querySelector(`[data-action="${action}"]`);
  const own = places.all()[result.address];
  const isOwn = result.account === (own ?? place())?.account;
  const state = (note.dataset.state = isOwn ? result.state : "foreign");
  for (const one of note.querySelectorAll("[data-if]")) if (!one.dataset.if.includes(state)) one.hidden = true;
  note.classList.toggle("error", state === "refused" || state === "held");
  note.classList.toggle("success", state === "sent");
  part("sign-in").search = new URLSearchParams({ next: location.pathname + location.search });
  Object.assign(note.querySelector("[data-figures]"), { hidden: !isOwn, textContent: isOwn ? figuresOf(result.match) : "" });
  if (!isOwn) return note;
  note.querySelector("[data-words]").textContent = result.words ?? "";
  const isHere = result.address === address;
  if (isHere || !own) part("go").hidden = true;
  else Object.assign(part("go"), { search: result.address, textContent: titleOf(own) });
  if (!isHere || result.match.id === pad.match?.id) part("open").hidden = true;
  part("open").addEventListener("click", () => reopen(result.match));
  part("discard").addEventListener("click", ({ target }) => confirm(target.dataset.question) && results.drop(({ name }) => name === result.name));
  return note;
}

/** A pad shows its own results, and the plain one shows all that are not yet in. */
export function drawResults(reopen) {
  const isShown = (result) => {
    if (address && result.address !== address) return false;
    // That it arrived is news until the match after it has begun.
    return result.state !== "sent" || (result.address === address && (!pad.match?.rounds.length || figuresOf(pad.match) === figuresOf(result.match)));
  };
  list.replaceChildren(...Object.values(results.all()).filter(isShown).map((result) => noteOf(result, reopen)));
}
