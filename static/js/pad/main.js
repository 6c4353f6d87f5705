// The score pad. It needs no server until a result is sent to a club or a tournament.
import * as entry from "./entry.js";
import { winnersOf } from "./scoring.js";
import { drawSheet } from "./sheet.js";
import * as start from "./start.js";
import { load, pad, replaceMatch, setup, undo } from "./store.js";

const DOUBLE_TAP_MS = 500;
const byId = (id) => document.getElementById(id);

function draw() {
  const { match, earlier } = pad;
  start.form.hidden = Boolean(match);
  byId("pad-match").hidden = byId("new-match").hidden = !match;
  byId("undo").hidden = !earlier.length;
  if (!match) return earlier.length && start.fillFrom(earlier[earlier.length - 1]);
  drawSheet(match);
  entry.drawEntry(match);
  entry.form.hidden = winnersOf(match).length > 0;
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
  load();
  draw();
}

onSubmit(start.form, begin);
onSubmit(entry.form, () => addRound(false));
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
  if (setup.names) return begin();
  replaceMatch(null);
  draw();
});
byId("send-result")?.addEventListener("submit", (event) => {
  if (pad.match.target && !winnersOf(pad.match).length && !confirm(event.target.dataset.unfinished)) event.preventDefault();
});
// Another tab, or a page that Back has brought out of the cache, may hold an older copy.
addEventListener("storage", redraw);
addEventListener("pageshow", ({ persisted }) => persisted && redraw());

redraw();
if (setup.names && !pad.match) begin();
