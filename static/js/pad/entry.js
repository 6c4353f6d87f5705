// The form for the next round. What is typed or tapped goes straight into `match.entry`.
import { countedRound, stakeOf, typedRound } from "./scoring.js";
import { element, rowOf, say } from "./sheet.js";
import { pad, save } from "./store.js";

export const form = document.getElementById("round");
const table = document.getElementById("entry");
const tie = document.getElementById("tie");
const MOST = { basras: 26, jackBasras: 2, aces: 4, jacks: 4 };

export function blankEntry(names, way = "points") {
  const each = (value) => names.map(() => value);
  return { way, points: each(""), basraPoints: each(""), basras: each(0), jackBasras: each(0), aces: each(0), jacks: each(0), two: null, ten: null, most: null };
}

export const roundOf = (match) => (match.entry.way === "count" ? countedRound : typedRound)(match, match.entry);

export function ask(question) {
  for (const words of form.querySelectorAll("[data-question]")) words.hidden = words.dataset.question !== question;
  document.getElementById("add-anyway").hidden = !question || question === "numbers";
}

function changed() {
  save();
  ask(null);
  drawSums(pad.match);
}

function stepper(counts, side, most, label) {
  const control = document.getElementById("stepper").content.firstElementChild.cloneNode(true);
  const [more, fewer] = control.children;
  function draw() {
    more.textContent = counts[side];
    more.setAttribute("aria-label", `${label}: ${counts[side]}`);
  }
  fewer.setAttribute("aria-label", `${fewer.dataset.words}. ${label}`);
  for (const button of control.children) {
    button.addEventListener("click", () => {
      counts[side] = Math.min(most, Math.max(0, counts[side] + Number(button.dataset.step)));
      draw();
      changed();
    });
  }
  draw();
  return control;
}

function controlFor({ item, kind }, entry, side, label) {
  if (kind === "counted") return stepper(entry[item], side, MOST[item], label);
  const input = element("input", kind === "held" ? { type: "radio", name: item, checked: entry[item] === side } : { value: entry[item][side], inputMode: "numeric", autocomplete: "off" });
  input.setAttribute("aria-label", label);
  input.addEventListener("input", () => {
    if (kind === "held") entry[item] = side;
    else entry[item][side] = input.value;
    changed();
  });
  return input;
}

function itemsOf(match) {
  if (match.entry.way !== "count") return ["points"];
  const { basra, jack_basra: onJack } = match.rules;
  return [basra === "doubled" ? "basraPoints" : "basras", onJack && "jackBasras", "aces", "jacks", "two", "ten", stakeOf(match) && "most"];
}

function drawSums(match) {
  const sums = document.getElementById("sums");
  sums.hidden = match.entry.way !== "count";
  tie.querySelector("input").checked = match.entry.most === "tie";
  if (!sums.hidden) sums.replaceChildren(sums.firstElementChild, ...rowOf("td", roundOf(match).points.map((points) => points || 0)).children);
}

export function drawEntry(match) {
  const [{ entry, names, rules }, items] = [match, itemsOf(match)];
  say("round-heading", match.rounds.length + 1);
  form.elements.way.value = entry.way;
  document.getElementById("ways").hidden = !rules;
  table.classList.toggle("counting", entry.way === "count");
  table.tHead.replaceChildren(rowOf("th", names));
  table.tHead.firstChild.prepend(element("td"));
  if (rules) {
    const two = table.querySelector('[data-item="two"] th');
    two.textContent = two.dataset[rules.two.toLowerCase()];
    document.getElementById("stake").textContent = `+${stakeOf(match)}`;
  }
  for (const row of table.tBodies[0].rows) {
    row.hidden = !items.includes(row.dataset.item);
    row.replaceChildren(row.cells[0]);
    for (const [side, name] of row.hidden ? [] : names.entries()) {
      row.insertCell().append(controlFor(row.dataset, entry, side, `${row.cells[0].textContent}, ${name}`));
    }
  }
  tie.hidden = !items.includes("most");
  ask(null);
  drawSums(match);
}

document.getElementById("ways").addEventListener("change", ({ target }) => {
  pad.match.entry.way = target.value;
  save();
  drawEntry(pad.match);
});

tie.addEventListener("change", ({ target }) => {
  pad.match.entry.most = target.checked ? "tie" : null;
  save();
  drawEntry(pad.match);
});
