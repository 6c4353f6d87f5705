// The score pad. It needs no server until a result is sent to a club or a tournament.
import * as entry from "./entry.js";
import * as names from "./names.js";
import { whenChanged } from "./outbox/kept.js";
import { drawPlace, isCopy, place, refresh } from "./place.js";
import { drawResults, send } from "./results.js";
import { winnersOf } from "./scoring.js";
import { drawSheet } from "./sheet.js";
import * as start from "./start.js";
import { load, pad, replaceMatch, undo } from "./store.js";

const DOUBLE_TAP_MS = 500;
const byId = (id) => document.getElementById(id);
const isOver = (match) => winnersOf(match, place().needsWinner).length > 0;

function reopen(match) {
  replaceMatch(match);
  draw();
}

function draw() {
  const { match, earlier } = pad;
  drawResults(reopen);
  start.form.hidden = Boolean(match);
  names.form.hidden = true;
  byId("pad-match").hidden = byId("new-match").hidden = !match;
  byId("edit-names").hidden = !match || Boolean(place().names);
  byId("undo").hidden = !earlier.length;
  if (!match) return earlier.length && start.fillFrom(earlier[earlier.length - 1]);
  drawSheet(match, place());
  entry.drawEntry(match);
  entry.form.hidden = isOver(match);
}

function begin() {
  const match = start.readMatch();
  if (!match) return;
  replaceMatch({ ...match, entry: entry.blankEntry(match.names) });
  draw();
}

function addRound(anyway) {
  const { match } = pad;
  const { question, ...round } = entry.roundOf(match);
  if (question && !anyway) return entry.ask(question);
  replaceMatch({ ...match, rounds: [...match.rounds, round], entry: entry.blankEntry(match.names, match.entry.way) });
  draw();
  byId("sheet").tFoot.scrollIntoView({ block: "nearest" });
}

function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

function redraw() {
  drawPlace();
  if (!place()) return drawResults(reopen);
  load();
  draw();
  if (place().names && !pad.match) begin();
}

// What the start form was last filled from. The server has filled a page that it drew.
const termsOf = (here) => JSON.stringify(here && [here.key, here.usual, here.target]);
let terms = isCopy ? "" : termsOf(place());

/** Leaves what is being typed alone, unless the pad or its rules are no longer the same. */
function follow() {
  if (terms === termsOf(place())) return drawResults(reopen);
  terms = termsOf(place());
  if (place()) start.fillUsual();
  redraw();
}

onSubmit(start.form, begin);
onSubmit(entry.form, () => addRound(false));
onSubmit(names.form, () => {
  const renamed = names.read(pad.match);
  if (renamed) reopen(renamed);
});
onSubmit(byId("send-result"), () => {
  if (pad.match.target && !isOver(pad.match) && !confirm(byId("send-result").dataset.unfinished)) return;
  send(pad.match);
});
byId("edit-names").addEventListener("click", () => names.show(pad.match));
byId("add-anyway").addEventListener("click", () => addRound(true));
byId("undo").addEventListener("click", ({ currentTarget: button }) => {
  // There is no redo, so a double tap must undo one step and not two.
  if (button.hasAttribute("aria-disabled")) return;
  button.setAttribute("aria-disabled", "true");
  setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_TAP_MS);
  undo();
  draw();
});
byId("new-match").addEventListener("click", () => {
  if (place().names) return begin();
  reopen(null);
  // The page may have been open since before the club changed its rules.
  if (place().key && navigator.onLine) refresh();
});
whenChanged(follow);
// Another tab, or a page that Back has brought out of the cache, may hold an older copy.
addEventListener("storage", ({ key }) => !key?.startsWith("basra:pad-") && redraw());
addEventListener("pageshow", ({ persisted }) => persisted && redraw());

if (isCopy) follow();
else redraw();
