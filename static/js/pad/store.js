// Keeps the pad in the browser after every change. Each club and each pairing has a pad of its own.
import { place } from "./place.js";

const KEY = "basra:pad";
const MOST_UNDOS = 40;

let key;

/** `match` is null before the start. `earlier` has what Undo goes back to. */
export const pad = { match: null, earlier: [] };

export function load() {
  const wanted = place().key ? `${KEY}:${place().key}` : KEY;
  if (key !== wanted) Object.assign(pad, { match: null, earlier: [] });
  key = wanted;
  try {
    Object.assign(pad, JSON.parse(localStorage.getItem(key)));
  } catch {
    // Saving says so if storage is off.
  }
}

export function save() {
  try {
    localStorage.setItem(key, JSON.stringify(pad));
  } catch {
    document.getElementById("not-kept").hidden = false;
  }
}

export function replaceMatch(match) {
  if (pad.match) pad.earlier = [...pad.earlier, pad.match].slice(-MOST_UNDOS);
  pad.match = match;
  save();
}

export function undo() {
  pad.match = pad.earlier.pop();
  save();
}
