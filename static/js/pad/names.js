// Checks the players' names as a club will, and has the form that corrects them during a match.
import { common } from "./place.js";

export const form = document.getElementById("pad-names");
const inputs = [...form.elements.renamed];
const LONGEST_NAME = 60;

/** What all spellings of a name share. The server gives the letters that count as one. */
const fold = (name) => [...name.normalize("NFKD").replace(/[\p{C}\p{M}\p{Z}]/gu, "")].map((letter) => common.letters[letter] ?? letter).join("").toLowerCase();

// A plus joins partners.
export const cleaned = (typed) => typed.replaceAll("+", " ").trim();

export const sidesOf = (people, { sides }) => (sides === "teams" ? [people.slice(0, 2), people.slice(2)].map((team) => team.join(" + ")) : people);

export function problemWithNames(people) {
  if (people.includes("") || new Set(people).size < people.length) return "names";
  if (new Set(people.map(fold)).size < people.length) return "same_name";
  return people.some((name) => [...name].length > LONGEST_NAME) ? "long_name" : undefined;
}

const typed = () => inputs.filter((input) => !input.hidden).map((input) => cleaned(input.value));

function check(people) {
  const problem = problemWithNames(people);
  for (const words of form.querySelectorAll("[data-problem]")) words.hidden = words.dataset.problem !== problem;
  return !problem;
}

export function show(match) {
  const people = match.names.flatMap((name) => name.split(" + "));
  inputs.forEach((input, index) => Object.assign(input, { value: people[index] ?? "", hidden: index >= people.length }));
  check(people);
  form.hidden = false;
  inputs[0].focus();
}

/** The match under its new names, or null after saying what is wrong. */
export function read(match) {
  return check(typed()) ? { ...match, names: sidesOf(typed(), match.fields), people: inputs.map((input) => input.value) } : null;
}

form.addEventListener("input", () => check(typed().filter(Boolean)));
