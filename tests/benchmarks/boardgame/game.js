// A fishing game of Basra's size: 52 cards, hands of four, 48 moves a round. A card takes its own rank, a jack all.
const { INVALID_MOVE } = require("boardgame.io/core");

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const CARDS = RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

const rankOf = (card) => card.slice(0, -1);
const takenBy = (card, floor) => floor.filter((other) => rankOf(card) === "J" || rankOf(other) === rankOf(card));

function newRound(random) {
  const stock = random.Shuffle(CARDS);
  const [floor, ...hands] = [0, 1, 2].map(() => stock.splice(0, 4));
  return { stock, floor, hands, piles: [[], []], basras: [0, 0] };
}

function play({ G, playerID, random }, card) {
  const seat = Number(playerID);
  const place = G.hands[seat].indexOf(card);
  if (place < 0) return INVALID_MOVE;
  G.hands[seat].splice(place, 1);
  const takes = takenBy(card, G.floor);
  if (takes.length) {
    G.floor = G.floor.filter((other) => !takes.includes(other));
    G.piles[seat].push(card, ...takes);
    if (!G.floor.length && rankOf(card) !== "J") G.basras[seat] += 1;
  } else {
    G.floor.push(card);
  }
  G.last = { seat, card, takes };
  if (G.hands.some((hand) => hand.length)) return;
  if (G.stock.length) {
    G.hands = G.hands.map(() => G.stock.splice(0, 4));
  } else {
    G.points = G.points.map((points, side) => points + G.piles[side].length + 10 * G.basras[side]);
    Object.assign(G, newRound(random));
  }
}

module.exports = {
  name: "fishing",
  minPlayers: 2,
  maxPlayers: 2,
  // Or every state would carry copies of itself.
  disableUndo: true,
  setup: ({ random }) => ({ ...newRound(random), points: [0, 0], last: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => (Math.max(...G.points) >= 151 ? { points: [...G.points] } : undefined),
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] ?? [],
    handSizes: G.hands.map((hand) => hand.length),
    stockSize: G.stock.length,
    pileSizes: G.piles.map((pile) => pile.length),
    floor: G.floor,
    basras: G.basras,
    points: G.points,
    last: G.last,
  }),
};
