// The shuffle of docs/fair-dealing.md, reimplemented here so that the check does not have to trust the server.

import { hmac } from "./sha256.js";

export function freshDeck(ranks, jokers) {
  const cards = [..."SHDC"].flatMap((suit) => ranks.map((rank) => rank + suit));
  return [...cards, ...["X1", "X2", "X3"].slice(0, jokers)];
}

function* stream(secret, seeds, round) {
  for (let block = 0; ; block++) {
    yield* hmac(secret, new TextEncoder().encode(["basra-shuffle/1", round, block, ...seeds].join("|")));
  }
}

export function shuffled(fresh, secret, seeds, round) {
  const cards = [...fresh];
  const bytes = stream(secret, seeds, round);
  for (let i = cards.length - 1; i > 0; i--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % (i + 1)));
    const j = byte % (i + 1);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}
