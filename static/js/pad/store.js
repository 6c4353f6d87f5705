// Keeps the pad in the browser after every change. Each club and each pairing has a pad of its own.
const KEY = "basra:pad";
const MOST_UNDOS = 40;

export const setup = JSON.parse(document.getElementById("pad-setup").textContent);
const key = setup.key ? `${KEY}:${setup.key}` : KEY;

/** `match` is null before the start. `earlier` has what Undo goes back to. */
export const pad = { match: null, earlier: [] };

export function load() {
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
