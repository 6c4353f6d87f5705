// Draws the rounds so far, and the button that sends the result.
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

export function drawSheet(match, place) {
  const [sheet, totals, winners] = [document.getElementById("sheet"), totalsOf(match), winnersOf(match, place.needsWinner)];
  sheet.tHead.replaceChildren(rowOf("th", match.names));
  sheet.tBodies[0].replaceChildren(...match.rounds.map((round) => rowOf("td", round.points)));
  sheet.tFoot.replaceChildren(rowOf("td", totals));
  say("goal", match.target);
  say("winner", winners.join(" · "));
  const playsOn = Boolean(place.needsWinner) && totals[0] === totals[1];
  document.getElementById("play-on").hidden = !(playsOn && match.rounds.length && totals[0] >= match.target);

  const form = document.getElementById("send-result");
  form.hidden = !place.key || !match.rounds.length || playsOn;
  document.getElementById("replaces-pairing").hidden = !place.names;
  document.getElementById("replaces-club").hidden = Boolean(place.names);
  form.querySelector("button").className = `button wide ${winners.length ? "brass" : "outline"}`;
}
