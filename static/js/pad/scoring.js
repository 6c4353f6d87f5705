// What a round is worth, and whether it could have happened. `rules` has the keys of a table's own rules.
const CARD_POINTS = 13;
const MOST_BASRAS = 26;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** NaN unless it is a whole number, in Western or Arabic-Indic digits. */
export function readNumber(typed) {
  const digits = String(typed).replace(/[\s\p{Cf}]/gu, "").replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16);
  return /^\d{1,4}$/.test(digits) ? Number(digits) : NaN;
}

export const totalsOf = (match) => match.names.map((_, side) => sum(match.rounds.map((round) => round.points[side])));

/** The prize for most cards in the next round. */
export function stakeOf({ rules, rounds }) {
  return rounds.reduce((stake, round) => rules.most_cards + (rules.carried && round.tied ? stake : 0), rules.most_cards);
}

/** The sides in first place, once someone has reached the target. A match that `needsWinner` goes on after a tie. */
export function winnersOf(match, needsWinner) {
  const totals = totalsOf(match);
  const best = Math.max(...totals);
  const leaders = match.names.filter((_, side) => totals[side] === best);
  const playsOn = leaders.length > 1 && (needsWinner || (match.target && !match.rules?.house));
  return match.rounds.length && match.target !== null && best >= match.target && !playsOn ? leaders : [];
}

function basrasCanMake(points, { basra, jack_basra: onJack }) {
  return [0, 1, 2].some((jacks) => {
    const rest = points - jacks * onJack;
    const [step, most] = basra === "doubled" ? [2, 20] : [basra, basra];
    return rest >= 0 && rest % step === 0 && rest <= MOST_BASRAS * most;
  });
}

/** Whether these points are the cards' 13, shared out somehow, and basras. */
function cardsAndBasrasMake([own, ...others], rules, cards = CARD_POINTS) {
  if (own === undefined) return cards === 0;
  const shares = Array.from({ length: cards + 1 }, (_, share) => share);
  return shares.some((share) => basrasCanMake(own - share, rules) && cardsAndBasrasMake(others, rules, cards - share));
}

export function typedRound(match, entry) {
  const points = entry.points.map((typed) => (typed.trim() ? readNumber(typed) : 0));
  if (points.some(Number.isNaN) || !entry.points.join("").trim()) return { question: "numbers" };
  if (!match.rules) return { points };
  const without = (winner) => points.map((each, side) => each - (side === winner ? stakeOf(match) : 0));
  if (points.some((_, side) => cardsAndBasrasMake(without(side), match.rules))) return { points };
  return cardsAndBasrasMake(points, match.rules) ? { points, tied: true } : { points, question: "total" };
}

export function countedRound(match, entry) {
  const { rules, names } = match;
  const fromBasras = (side) => (rules.basra === "doubled" ? readNumber(entry.basraPoints[side].trim() || 0) : entry.basras[side] * rules.basra);
  const held = (item, side, worth) => (entry[item] === side ? worth : 0);
  const points = names.map((_, side) =>
    sum([fromBasras(side), entry.jackBasras[side] * rules.jack_basra, entry.aces[side], entry.jacks[side], held("two", side, 2), held("ten", side, 3), held("most", side, stakeOf(match))]),
  );
  const wrong = {
    numbers: points.some(Number.isNaN),
    aces: sum(entry.aces) !== 4,
    jacks: sum(entry.jacks) !== 4,
    jackBasras: names.some((_, side) => 2 * entry.jackBasras[side] > entry.jacks[side]),
    held: entry.two === null || entry.ten === null,
    most: stakeOf(match) > 0 && entry.most === null,
    total: rules.basra === "doubled" && names.some((_, side) => fromBasras(side) % 2),
  };
  return { points, tied: entry.most === "tie", question: Object.keys(wrong).find((name) => wrong[name]) };
}
