// Draws the rounds so far, and fills in the form that sends the result.
import { totalsOf, winnersOf } from "./scoring.js";

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function rowOf(tag, values) {
  const row = element("tr");
  row.append(...values.map((value) => element(tag, { textContent: value, dir: "auto" })));
  return row;
}

/** Shows an element's translated words around this value. */
export function say(id, value) {
  const target = document.getElementById(id);
  target.textContent = target.dataset.words.replace("#", () => `\u2068${value}\u2069`);
  target.hidden = !value;
}

export function drawSheet(match) {
  const [sheet, totals, winners] = [document.getElementById("sheet"), totalsOf(match), winnersOf(match)];
  sheet.tHead.replaceChildren(rowOf("th", match.names));
  sheet.tBodies[0].replaceChildren(...match.rounds.map((round) => rowOf("td", round.points)));
  sheet.tFoot.replaceChildren(rowOf("td", totals));
  say("goal", match.target);
  say("winner", winners.join(" · "));

  const form = document.getElementById("send-result");
  if (!form) return;
  const field = (name, value) => element("input", { type: "hidden", name, value });
  const fields = match.names.flatMap((name, side) => [field("name", name), field("points", totals[side])]);
  document.getElementById("result-fields").replaceChildren(field("sheet", match.id), ...fields);
  form.hidden = !match.rounds.length;
  form.querySelector("button").className = `button wide ${winners.length ? "brass" : "outline"}`;
}
