// The form that starts a match.
import { cleaned, problemWithNames, sidesOf } from "./names.js";
import { common, place } from "./place.js";
import { readNumber } from "./scoring.js";

export const form = document.getElementById("pad-start");
const players = [...form.elements.player];
const RANGES = { own_target: [1, 500], jack_basra: [0, 100], most_cards: [0, 100] };

function showPlayers() {
  const { value } = form.elements.sides;
  players.forEach((input, index) => (input.hidden = index >= Number(value)));
  document.getElementById("partners-help").hidden = value !== "teams";
}

function problemWith(fields) {
  return Object.keys(RANGES).find((name) => {
    const [number, [least, most]] = [readNumber(fields[name]), RANGES[name]];
    return fields[name].trim() && !(number >= least && number <= most);
  });
}

function rulesFrom(fields) {
  const preset = common.presets[fields.preset];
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

function say(problem) {
  for (const words of form.querySelectorAll("[data-problem]")) words.hidden = words.dataset.problem !== problem;
}

const shownPlayers = () => players.filter((input) => !input.hidden);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/** A new match, or null after saying what is wrong. */
export function readMatch() {
  const [fields, { key, names: given, target: usualTarget, usual }] = [Object.fromEntries(new FormData(form)), place()];
  // A club's standings go by name.
  const people = shownPlayers().map((input) => cleaned(input.value) || (key && !given ? "" : input.placeholder));
  const problem = problemWithNames(people) ?? problemWith(fields);
  say(problem);
  if (problem) return null;
  const rules = rulesFrom(fields);
  const target = readNumber(fields.own_target) || (usualTarget ?? rules?.target ?? null);
  return { id: newId(), names: given ?? sidesOf(people, fields), rules, target, rounds: [], fields, usual, people: players.map((input) => input.value) };
}

function fill(fields) {
  for (const [name, value] of Object.entries(fields)) if (name !== "player" && form.elements[name]) form.elements[name].value = value;
  showPlayers();
}

export const fillUsual = () => fill(place().usual);

/** The next match starts from the same names, and from the same rules unless the club has changed its own since. */
export function fillFrom(match) {
  const { key, usual } = place();
  players.forEach((input, index) => (input.value = match.people[index]));
  if (!key || JSON.stringify(match.usual) === JSON.stringify(usual)) return fill(match.fields);
  const [sides, teams] = [match.fields.sides, usual.sides === "teams"];
  fill(teams || sides === "teams" ? usual : { ...usual, sides });
}

const checkNames = () => say(problemWithNames(shownPlayers().map((input) => cleaned(input.value)).filter(Boolean)));

form.addEventListener("input", ({ target }) => players.includes(target) && checkNames());
form.addEventListener("change", showPlayers);
showPlayers();
