// The table's sounds, synthesised with Web Audio so that there is nothing to download.

const VOLUME = 0.6;
const SILENCE = 0.0001;
const LEAD_SECONDS = 0.01;
const REPEAT_GAP_SECONDS = 0.04;
const LATEST_MS = 1_000;

// Maqam hijaz on D, in hertz.
const HIJAZ = { d: 146.8, eFlat: 156.5, fSharp: 184, g: 196, a: 220, highD: 293.7 };

// Instruments. Each takes the node to play into and a start time on that node's clock.

function strike(out, at, source, { level, length, attack = 0.003, filter }) {
  const envelope = out.context.createGain();
  envelope.gain.value = 0;
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(level, at + attack);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, at + length);
  (filter ? source.connect(filter) : source).connect(envelope).connect(out);
  source.onended = () => envelope.disconnect();
  source.start(at);
  source.stop(at + length);
}

function glide(frequency, at, length, from, to = from) {
  frequency.setValueAtTime(from, at);
  frequency.exponentialRampToValueAtTime(to, at + length);
}

function tone(out, at, { from, to, wave = "sine", ...shape }) {
  const oscillator = out.context.createOscillator();
  oscillator.type = wave;
  glide(oscillator.frequency, at, shape.length / 3, from, to);
  strike(out, at, oscillator, shape);
}

function rustle(out, at, { from, to, ...shape }) {
  const { context } = out;
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * shape.length), context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  const source = context.createBufferSource();
  source.buffer = buffer;
  const filter = context.createBiquadFilter();
  filter.type = "bandpass";
  glide(filter.frequency, at, shape.length, from, to);
  strike(out, at, source, { ...shape, filter });
}

function cardOnFelt(out, at, level = 1) {
  rustle(out, at, { from: 1700, to: 600, level: 0.8 * level, length: 0.12 });
  tone(out, at, { from: 230, to: 120, level: 0.25 * level, length: 0.11 });
}

function slide(out, at, length) {
  rustle(out, at, { from: 900, to: 3200, level: 0.3, length, attack: length / 2.5 });
}

function knock(out, at, pitch, level) {
  tone(out, at, { from: pitch, to: pitch * 0.85, level, length: 0.1 });
  rustle(out, at, { from: pitch * 3, level, length: 0.04 });
}

// A glass rings with overtones that are not multiples of its note, and the high ones die first.
function teaGlass(out, at, level) {
  for (const [from, share, length] of [[2090, 1, 0.8], [2097, 0.4, 0.7], [4850, 0.35, 0.3], [8300, 0.12, 0.1]]) {
    tone(out, at, { from, level: level * share, length, attack: 0.001 });
  }
}

// The darbuka's two strokes: dum in the middle of the skin, tak on the rim.
function dum(out, at) {
  tone(out, at, { from: 190, to: 95, level: 0.38, length: 0.4 });
  rustle(out, at, { from: 450, level: 0.35, length: 0.08 });
}

function tak(out, at, level = 1) {
  tone(out, at, { from: 780, to: 700, level: 0.16 * level, length: 0.1 });
  rustle(out, at, { from: 3000, level: 0.45 * level, length: 0.06, attack: 0.001 });
}

// An oud's strings come in pairs, slightly apart in pitch, and lose their brightness quickly.
function oud(out, at, pitch, length = 0.5, level = 0.15) {
  for (const detune of [0.998, 1.002]) {
    const filter = out.context.createBiquadFilter();
    glide(filter.frequency, at, length / 2, pitch * 14, pitch * 3);
    tone(out, at, { from: pitch * detune, wave: "sawtooth", level, length, filter });
  }
}

// Plays the notes an octave up, where a phone's speaker can carry them, and lets the last one ring.
function melody(out, at, step, notes, level) {
  notes.forEach((note, i) => oud(out, at + i * step, HIJAZ[note] * 2, i === notes.length - 1 ? 1.2 : 0.5, level));
}

const SOUNDS = {
  deal(out, at) {
    for (let i = 0; i < 4; i++) {
      rustle(out, at + i * 0.085, { from: 3000, to: 1400, level: 0.36, length: 0.11, attack: 0.015 });
    }
  },
  place: cardOnFelt,
  capture(out, at) {
    slide(out, at, 0.26);
    cardOnFelt(out, at + 0.17, 0.7);
  },
  sweep(out, at) {
    slide(out, at, 0.55);
    for (let i = 0; i < 5; i++) cardOnFelt(out, at + 0.12 + i * 0.05, 0.3);
    cardOnFelt(out, at + 0.42, 0.9);
  },
  basra(out, at) {
    dum(out, at);
    tak(out, at + 0.18);
    tak(out, at + 0.27, 0.6);
    tak(out, at + 0.45);
    dum(out, at + 0.63);
    melody(out, at + 0.09, 0.09, ["d", "eFlat", "fSharp", "g", "fSharp", "g", "a"]);
  },
  turn(out, at) {
    teaGlass(out, at, 0.1);
    teaGlass(out, at + 0.13, 0.15);
  },
  tick: (out, at) => knock(out, at, 950, 0.17),
  win(out, at) {
    for (const beat of [0, 4, 8]) dum(out, at + beat * 0.13);
    for (const beat of [1, 3, 6, 7]) tak(out, at + beat * 0.13, 0.8);
    melody(out, at, 0.13, ["d", "fSharp", "g", "a", "g", "fSharp", "g", "a", "highD"]);
    teaGlass(out, at + 1.17, 0.07);
  },
  lose: (out, at) => melody(out, at, 0.24, ["g", "fSharp", "eFlat", "d"], 0.11),
  join: (out, at) => melody(out, at, 0.12, ["d", "a"], 0.11),
  phrase: (out, at) => tone(out, at, { from: 520, to: 820, level: 0.22, length: 0.18, attack: 0.01 }),
  error(out, at) {
    knock(out, at, 330, 0.28);
    knock(out, at + 0.12, 260, 0.28);
  },
};

let output = null;
const lastPlayed = new Map();

const isMuted = () => document.documentElement.dataset.sound === "off";

// The limiter keeps sounds that overlap from clipping.
function createOutput(context) {
  const volume = context.createGain();
  volume.gain.value = VOLUME;
  const limiter = context.createDynamicsCompressor();
  limiter.threshold.value = -6;
  limiter.knee.value = 0;
  limiter.ratio.value = 20;
  limiter.attack.value = 0.001;
  volume.connect(limiter).connect(context.destination);
  return volume;
}

/** The context, once it runs. If the browser wants a gesture first, the promise waits until there has been one. */
async function running() {
  output ??= createOutput(new AudioContext());
  if (output.context.state !== "running") await output.context.resume();
  return output.context;
}

// Runs on every gesture, because phones suspend audio again after a call or a locked screen.
function wake(event) {
  // Some events, such as the Escape key, do not allow audio, and browsers warn if we try.
  if (!event.isTrusted || navigator.userActivation?.isActive === false || isMuted()) return;
  running().catch(() => {});
}

// Clicks are handled again in the bubbling phase, so that the click that unmutes also wakes the audio.
for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, wake, { capture: true, passive: true });
addEventListener("click", wake);

/** Play a sound by name, unless muted. Many browsers allow it with no tap if there was one on the page before. */
export async function playSound(name) {
  if (isMuted()) return;
  const askedAt = performance.now();
  try {
    const { currentTime } = await running();
    // Otherwise every sound that waited for the first tap would play at once.
    if (performance.now() - askedAt > LATEST_MS) return;
    if (currentTime - (lastPlayed.get(name) ?? -Infinity) < REPEAT_GAP_SECONDS) return;
    lastPlayed.set(name, currentTime);
    SOUNDS[name](output, currentTime + LEAD_SECONDS);
  } catch {
    // Ignore audio errors, so that they never interrupt a move.
  }
}
