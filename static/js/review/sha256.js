// SHA-256 and its HMAC on byte arrays. Web Crypto needs https, which a home network usually lacks.

const BLOCK = 64;

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

// The first 32 bits of a root's fractional part, computed with integers so that every browser agrees.
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root + bit) ** degree <= scaled) root += bit;
  return Number(BigInt.asIntN(32, root));
}

const START = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));

const rotate = (word, by) => (word >>> by) | (word << (32 - by));

function compress(state, view, offset) {
  const words = Array.from({ length: 16 }, (_, i) => view.getInt32(offset + 4 * i));
  for (let i = 16; i < 64; i++) {
    const [far, near] = [words[i - 15], words[i - 2]];
    const mixedFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixedNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[i] = (words[i - 16] + mixedFar + words[i - 7] + mixedNear) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (state[i] + word) | 0);
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let offset = 0; offset < padded.length; offset += BLOCK) state = compress(state, view, offset);
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const padded = (mask) => Array.from({ length: BLOCK }, (_, i) => (short[i] ?? 0) ^ mask);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

export const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (text) => (text.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
