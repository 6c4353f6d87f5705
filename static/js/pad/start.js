// The form that starts a match.
import { readNumber } from "./scoring.js";
import { setup } from "./store.js";

export const form = document.getElementById("pad-start");
const players = [...form.elements.player];
// A club's standings go by name.
const needsNames = setup.key && !setup.names;
// A club refuses a longer one, which would be found out only when the match is over.
const LONGEST_NAME = 60;
const RANGES = { own_target: [1, 500], jack_basra: [0, 100], most_cards: [0, 100] };

function showPlayers() {
  const { value } = form.elements.sides;
  players.forEach((input, index) => (input.hidden = index >= Number(value)));
  document.getElementById("partners-help").hidden = value !== "teams";
}

function problemWith(fields, names) {
  if (names.includes("") || new Set(names.map((name) => name.toLowerCase())).size < names.length) return "names";
  if (names.some((name) => [...name].length > LONGEST_NAME)) return "long_name";
  return Object.keys(RANGES).find((name) => {
    const [number, [least, most]] = [readNumber(fields[name]), RANGES[name]];
    return fields[name].trim() && !(number >= least && number <= most);
  });
}

function rulesFrom(fields) {
  const preset = setup.presets[fields.preset];
  if (!preset) return null;
  const changed = (name, read) => (fields[name].trim() ? read(fields[name]) : preset[name]);
  return {
    ...preset,
    basra: changed("basra", (value) => readNumber(value) || value),
    jack_basra: changed("jack_basra", readNumber),
    most_cards: changed("most_cards", readNumber),
    two: changed("two", String),
    carried: changed("carried", (value) => value === "true"),
  };
}

/** A new match, or null after saying what is wrong. */
export function readMatch() {
  const fields = Object.fromEntries(new FormData(form));
  const people = players.filter((input) => !input.hidden).map((input) => input.value.replaceAll("+", " ").trim() || (needsNames ? "" : input.placeholder));
  const problem = problemWith(fields, people);
  for (const words of form.querySelectorAll("[data-problem]")) words.hidden = words.dataset.problem !== problem;
  if (problem) return null;
  const names = setup.names ?? (fields.sides === "teams" ? [people.slice(0, 2), people.slice(2)].map((team) => team.join(" + ")) : people);
  const rules = rulesFrom(fields);
  const target = readNumber(fields.own_target) || (setup.target ?? rules?.target ?? null);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("");
  return { id, names, rules, target, rounds: [], fields, people: players.map((input) => input.value) };
}

/** The next match starts from the same names and rules. */
export function fillFrom(match) {
  for (const [name, value] of Object.entries(match.fields)) if (name !== "player") form.elements[name].value = value;
  players.forEach((input, index) => (input.value = match.people[index]));
  showPlayers();
}

form.addEventListener("change", showPlayers);
showPlayers();
