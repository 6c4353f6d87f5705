"""Reads an explanation as a player does, and checks each claim on the engine. It shares no code with the explainer."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from games.engine.captures import choices, sweeps
from games.engine.cards import RANK, VALUE, parse_cards
from games.engine.moves import Move
from games.engine.scoring import Item, card_line

CARD = r"(?:\d+|[AJQK])[SHDC]|X\d"
PARTS = {
    "card": f"({CARD})",
    "cards": f"((?:{CARD})(?: (?:{CARD}))*)",
    "move": f"((?:{CARD})(?: x(?: (?:{CARD}))+)?)",
    "list": rf"((?:{CARD})(?:(?: \+ | and | or | )(?:{CARD}))*)",
    "n": r"(\d+)",
    "word": r"(\w+)",
}
CLAIMS = {}


def claim(wording):
    pattern = re.sub(r"<(\w+)>", lambda part: PARTS[part[1]], re.escape(wording))
    return lambda check: CLAIMS.setdefault(re.compile(pattern), check)


def as_read(markup):
    """Cards become their codes. Jokers all look alike."""
    text = LexborHTMLParser(markup).text().replace("\ufe0e", "").replace("×", "x").replace("★", "X1")
    return text.translate(str.maketrans("♠♥♦♣", "SHDC"))


def alike(cards):
    return sorted("X1" if RANK[card] == "X" else card for card in cards)


def holds(cards, text):
    return set(text.split()) <= set(alike(cards))


def is_move(move, text):
    card, _, takes = text.partition(" x ")
    return alike([move.card]) == [card] and alike(move.takes) == sorted(takes.split())


def moves(game):
    return game.observe(game.turn).legal_moves() if game.turn is not None else []


def lead(end, seat, item=None):
    sides = [
        sum(line.points for line in side.lines if item in (None, line.item)) for side in end.finished_rounds[-1].sides
    ]
    return sides[seat] - sides[1 - seat]


def best_endings(game, seat):
    """Every way that a duel's round ends when neither player errs."""
    if game.turn is None:
        return [game]
    branches = [best_endings(game.play(move), seat) for move in moves(game)]
    best = (max if game.turn == seat else min)(lead(ends[0], seat) for ends in branches)
    return [end for ends in branches if lead(ends[0], seat) == best for end in ends]


class Case:
    """A move that was faulted, the better one, and the moves that the page plays after that, if any."""

    def __init__(self, game, played, better, shown=None):
        self.game, self.played, self.better, self.seat = game, played, better, game.turn
        self.view, self.preset = game.observe(game.turn), game.rules.preset
        self.bad, self.good, self.shown = game.play(played), game.play(better), None
        if shown is not None:
            self.shown = self.good
            for move in shown:
                self.shown = self.shown.play(move)

    def faults(self, text):
        """The sentences that are false or cannot be read, and what had to be said but was not."""
        found = []
        for sentence in re.split(r"(?<=\.) ", text):
            readings = [(check, match) for pattern, check in CLAIMS.items() if (match := pattern.fullmatch(sentence))]
            if not any(check(self, *match.groups()) for check, match in readings):
                found.append(sentence)
        if self.view.is_open and "most cards" not in text and min(self.prizes(True)) > max(self.prizes(False)):
            found.append("(the prize for most cards is not named)")
        return found

    @cached_property
    def bad_ends(self):
        return best_endings(self.bad, self.seat)

    @cached_property
    def good_ends(self):
        return [self.shown] if self.shown else best_endings(self.good, self.seat)

    def prizes(self, good):
        return {lead(end, self.seat, Item.MOST_CARDS) for end in (self.good_ends if good else self.bad_ends)}

    def ends_differ(self, test):
        return self.view.is_open and any(test(good, bad) for good in self.good_ends for bad in self.bad_ends)

    def later(self, end):
        return end.round.plays[len(self.good.round.plays) :]

    def is_rival(self, seat):
        return seat is not None and self.game.rules.side_of(seat) != self.game.rules.side_of(self.seat)

    def basras(self, end, theirs):
        plays = end.round.plays[len(self.game.round.plays) :]
        return [play for play in plays if play.basra and self.is_rival(play.seat) == theirs]

    def has_more_basra(self, end, other, theirs):
        return sum(play.basra for play in self.basras(end, theirs)) > sum(p.basra for p in self.basras(other, theirs))

    def pile(self, end):
        score = end.finished_rounds[-1]
        taken = [
            card
            for play in end.round.plays
            if play.takes and play.seat == self.seat
            for card in (play.card, *play.takes)
        ]
        return [*taken, *(score.leftover if score.leftover_side == self.seat else ())]

    def worth(self, cards):
        return sum(line.points for card in parse_cards(cards) if (line := card_line(self.preset, card)))

    def answers(self, after):
        return [after.play(move).last for move in moves(after)] if self.is_rival(after.turn) else []

    @property
    def replies(self):
        """To the better move: the one that is shown, or any that the real hand has."""
        return self.later(self.shown)[:1] if self.shown else self.answers(self.good)

    def may_be_lost(self, game, cards):
        if game.turn in (None, self.seat):
            return False
        return any(
            self.is_rival(game.turn)
            if set(cards.split()) & set(move.takes)
            else self.may_be_lost(game.play(move), cards)
            for move in moves(game)
        )

    def lays_and_keeps(self, card, cards):
        if not is_move(self.better, card) or any(reply.basra for reply in self.replies):
            return False
        if self.shown:
            return any(play.seat == self.seat and holds(play.takes, cards) for play in self.later(self.shown))
        return not self.may_be_lost(self.good, cards)

    def unseen_takers(self, after):
        floor, laid = after.round.floor, after.last.card
        return sum(any(laid in way.takes for way in choices(self.preset, floor, card)) for card in self.view.unseen())

    def is_floor_in_groups(self, written, taker):
        groups = [group.split(" + ") for group in written.split(" and ")]
        if alike(re.findall(CARD, written)) != alike(self.bad.round.floor):
            return False
        is_sum = "+" in written or " and " in written
        return not is_sum or all(sum(VALUE[card] for card in group) == VALUE[taker] for group in groups)

    def is_certain(self, game):
        piles = [score.cards for score in game.scores]
        rest, ours = len(game.rules.fresh_deck()) - sum(piles), piles.pop(game.rules.side_of(self.seat))
        return ours > max(piles) + rest


@claim("<card> would have made a basra with <cards>, worth <n>.")
def _(case, card, cards, points):
    return is_move(case.better, f"{card} x {cards}") and case.good.last.basra == int(points) > case.bad.last.basra


@claim("<card> could have taken <cards>.")
def _(case, card, cards):
    return is_move(case.better, f"{card} x {cards}") and not case.played.takes


@claim("<card> would have taken more: <cards>.")
def _(case, card, cards):
    return is_move(case.better, f"{card} x {cards}") and len(case.better.takes) > len(case.played.takes)


@claim("With <card>, it was better to take <cards> than <cards>.")
def _(case, card, cards, others):
    return is_move(case.better, f"{card} x {cards}") and is_move(case.played, f"{card} x {others}") and cards != others


@claim("This left <card>, worth <n>, which <card> could have taken.")
def _(case, card, points, taker):
    is_left = card in case.better.takes and card not in case.played.takes
    return is_left and case.worth(card) == int(points) and holds([case.better.card], taker)


def kept_to_some_use(case, card):
    ends = case.good_ends if case.shown or case.view.is_open else []
    uses = [any(holds([play.card], card) and play.takes for play in case.later(end)) for end in ends]
    is_kept = holds([case.played.card], card) and not sweeps(case.preset, case.better.card)
    return is_kept and sweeps(case.preset, card) and (not uses or any(uses))


claim("<card> was worth keeping for later.")(kept_to_some_use)


@claim("This wasted <card> on an empty floor.")
def _(case, card):
    return not case.view.floor and kept_to_some_use(case, card)


@claim("Taking <cards> could wait: laying <card> first was better.")
def _(case, cards, card):
    return alike(case.played.takes) == sorted(cards.split()) and case.lays_and_keeps(card, cards)


@claim("The hand held <n> <word>: lay <card>, and another may take it back.")
def _(case, count, _rank, card):
    held = [each for each in case.view.hand if RANK[each] == RANK[card] and not sweeps(case.preset, each)]
    return len(held) == int(count) and case.lays_and_keeps(card, card)


@claim("Laying <card> would have set up <cards> for another card in the hand.")
def _(case, card, cards):
    ways = [
        way for each in case.good.round.hands[case.seat] for way in choices(case.preset, case.good.round.floor, each)
    ]
    return any(alike(way.takes) == sorted(cards.split()) for way in ways) and case.lays_and_keeps(card, cards)


@claim("This risked a basra: <list>, still unseen, would clear <list>.")
def _(case, threats, floor):
    return not any(reply.basra for reply in case.replies) and all(
        card in case.view.unseen()
        and case.is_rival(case.bad.turn)
        and choices(case.preset, case.bad.round.floor, card, just_laid=not case.played.takes)[0].basra
        and case.is_floor_in_groups(floor, card)
        for card in threats.split(" or ")
    )


@claim("This laid <card>, worth <n>, where it could be taken.")
def _(case, card, points):
    if case.played != Move(card) or case.worth(card) != int(points):
        return False
    if case.view.is_open:
        return case.ends_differ(lambda good, bad: card in case.pile(good) and card not in case.pile(bad))
    is_lost_anyway = case.shown and any(card in p.takes and case.is_rival(p.seat) for p in case.later(case.shown))
    return case.unseen_takers(case.bad) and not is_lost_anyway


@claim("More unseen cards could take <card> than <card>: <n> against <n>.")
def _(case, card, other, many, few):
    if any(reply.basra or case.better.card in reply.takes for reply in case.replies):
        return False
    counted = case.unseen_takers(case.bad) == int(many) > int(few) == case.unseen_takers(case.good)
    return counted and is_move(case.played, card) and is_move(case.better, other)


@claim("This left <cards>, which on average offers the next player more.")
def offers_more(case, cards):
    def most(replies):
        return max((len(reply.takes) for reply in replies), default=0)

    is_punished = most(case.replies) > (0 if case.shown else most(case.answers(case.bad)))
    return alike(case.bad.round.floor) == sorted(cards.split()) and case.is_rival(case.bad.turn) and not is_punished


@claim("On average, <move> does better over the rest of the round.")
def _(case, move):
    return is_move(case.better, move) and not case.view.is_open


@claim("In the last deal every card is known, and <move> leads to a better finish.")
def _(case, move):
    return is_move(case.better, move) and case.ends_differ(
        lambda good, bad: lead(good, case.seat) > lead(bad, case.seat)
    )


@claim("This gives a basra: the opponent's <card> clears <list>.")
def _(case, card, floor):
    def test(good, bad):
        reply = case.later(bad)[0]
        return reply.basra and holds([reply.card], card) and case.has_more_basra(bad, good, theirs=True)

    return case.is_floor_in_groups(floor, card) and case.ends_differ(test)


@claim("This lets the opponent's <card> take <cards>.")
def _(case, card, cards):
    def test(good, bad):
        reply, otherwise = case.later(bad)[0], case.later(good)[0]
        more = len(reply.takes) - len(otherwise.takes)
        is_worse = more > 0 or (more == 0 and holds(case.pile(good), cards))
        return is_move(reply, f"{card} x {cards}") and is_worse and not otherwise.basra

    return case.ends_differ(test)


def gains_a_basra(case, card, end, other, theirs):
    return holds([play.card for play in case.basras(end, theirs)], card) and case.has_more_basra(end, other, theirs)


@claim("This lets the opponent make a basra later, with <card>.")
def _(case, card):
    return case.ends_differ(lambda good, bad: gains_a_basra(case, card, bad, good, theirs=True))


@claim("Playing <move> leads to a basra later, with <card>.")
def _(case, move, card):
    is_later = is_move(case.better, move) and not (case.better.card == card and case.good.last.basra)
    return is_later and case.ends_differ(lambda good, bad: gains_a_basra(case, card, good, bad, theirs=False))


@claim("Playing <move> leads to the last capture, and with it the rest of the floor.")
def _(case, move):
    def test(good, bad):
        won, lost = good.finished_rounds[-1], bad.finished_rounds[-1]
        return won.leftover and won.leftover_side == case.seat != lost.leftover_side

    return is_move(case.better, move) and case.ends_differ(test)


@claim("This loses <cards>, worth <n>: playing <move> now wins those points.")
def _(case, cards, points, move):
    def test(good, bad):
        return holds(case.pile(good), cards) and not set(cards.split()) & set(case.pile(bad))

    return is_move(case.better, move) and case.worth(cards) == int(points) and case.ends_differ(test)


def prize_goes(better, played):
    def check(case, stake):
        stake = int(stake)
        is_exact = case.view.is_open and stake == case.game.stake
        return is_exact and better * stake in case.prizes(True) and played * stake in case.prizes(False)

    return check


claim("With best play, this loses the <n> for most cards.")(prize_goes(1, -1))
claim("With best play, this only ties for most cards, and misses the <n>.")(prize_goes(1, 0))
claim("With best play, this gives away the <n> for most cards, which could have been tied.")(prize_goes(0, -1))


@claim("The better move would have made sure of the <n> for most cards.")
def _(case, stake):
    return int(stake) == case.game.stake and case.is_certain(case.good) and not case.is_certain(case.bad)


@claim("The <n> for most cards was still at stake.")
def _(case, stake):
    piles = [score.cards for score in case.game.scores]
    can_draw_level = piles[case.game.rules.side_of(case.seat)] + len(case.game.rules.fresh_deck()) - sum(piles) >= max(
        piles
    )
    return int(stake) == case.game.stake and can_draw_level and not case.is_certain(case.game)
