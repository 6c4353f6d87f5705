"""What the value network is told about a position and a move. Changing any of it means fitting again."""

from math import sqrt

from .beliefs import Beliefs
from .floors import JACK_KIND, JOKER_KIND, PLAYS_AS, SWEEPERS, TEN_KIND, TWO_KIND, Floor, Option
from .network import Inputs
from .position import Position, without
from .units import points_unit

PRESET_NAMES = (
    *("classic", "count", "tally", "halves"),
    *("egyptian", "yemeni", "jordanian", "lebanese", "palestinian"),
)

# Where each block of inputs starts.
UNSEEN, HELD_NEXT, HAND_SIZE, SEATS_BEHIND, DEALS_LEFT, PRESET, SEATING = 0, 17, 34, 40, 44, 51, 60
BURIED, TO_PLAY, FLOOR, HAND, TAKEN_BY, FLOOR_SIZE, FLOOR_TOTAL = 64, 65, 66, 83, 100, 113, 121
FLOOR_POINTS, THREATS, SAFETY, FOLLOW_UP, SWEEPER, LAST_TAKER, CARD_RACE = 131, 132, 147, 153, 158, 160, 162
TEMPERAMENT, INPUTS = 169, 173


class Features:
    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        self.position, self.beliefs = position, beliefs
        rules = position.rules
        self._unit = points_unit(rules.preset)
        self._hands = [beliefs.next_hand(position, seat) for seat in position.others]
        self._to_play = position.cards_to_play - 1
        self._deals_left = -(-position.stock_size // (rules.players * rules.preset.hand_size))
        shares, size = self._hands[0]
        self._rank_shares = by_rank = shares[:JOKER_KIND]
        by_rank[PLAYS_AS[TWO_KIND]] += shares[TWO_KIND]
        by_rank[PLAYS_AS[TEN_KIND]] += shares[TEN_KIND]
        self._lacks_rank = [(1 - share) ** size for share in by_rank]

    def shared(self) -> Inputs:
        """The inputs that are the same whichever move is made."""
        position, rules = self.position, self.position.rules
        shares, size = self._hands[0]
        temperament = self.beliefs.temperaments[(position.seat + 1) % rules.players]
        return [
            *[(UNSEEN + kind, count / 4) for kind, count in enumerate(position.unseen) if count],
            *[(HELD_NEXT + kind, 1 - (1 - share) ** size) for kind, share in enumerate(shares) if share],
            (HAND_SIZE + len(position.hand) - 1, 1),
            (SEATS_BEHIND + (position.leader - 1 - position.seat) % rules.players, 1),
            (DEALS_LEFT + min(self._deals_left, 6), 1),
            (PRESET + PRESET_NAMES.index(rules.preset.name), 1),
            (SEATING + rules.players - 2 + rules.teams, 1),
            (BURIED, len(position.buried) / 2),
            (TO_PLAY, self._to_play / 48),
            *enumerate(temperament, TEMPERAMENT),
        ]

    def after(self, option: Option) -> Inputs:
        """The inputs that describe what this move leaves."""
        position = self.position
        floor, hand = position.floors[option.after], without(position.hand, option.kind)
        inputs: Inputs = [(FLOOR + kind, 1) for kind in floor.kinds]
        inputs += [(HAND + kind, 1) for kind in hand]
        inputs += [
            (TAKEN_BY + capture.kind, 1)
            for capture in floor.captures
            if capture.kind < JOKER_KIND and capture.kind != JACK_KIND
        ]
        inputs += (FLOOR_SIZE + min(floor.size, 7), 1), (FLOOR_POINTS, floor.points * 0.33)
        if 0 < floor.total <= 10:
            inputs.append((FLOOR_TOTAL + floor.total - 1, 1))
        for step, (shares, size) in enumerate(self._hands):
            inputs += enumerate(self._threats(floor, shares, size), THREATS + 5 * step)

        plain = [kind for kind in hand if kind not in SWEEPERS]
        if plain:
            inputs += enumerate(self._safety(floor, plain), SAFETY)
            inputs += enumerate(self._follow_up(floor, plain), FOLLOW_UP)
        if len(plain) < len(hand):
            inputs += (SWEEPER, floor.size / 4), (SWEEPER + 1, 1)

        took_last = bool(option.cards) or position.last_taker == position.side
        inputs.append((LAST_TAKER, took_last))
        if not self._deals_left:
            inputs.append((LAST_TAKER + 1, floor.size / (4 if took_last else -4)))
        if position.stake:
            inputs += enumerate(self._card_race(floor, option), CARD_RACE)
        return inputs

    def _threats(self, floor: Floor, shares: list[float], size: int) -> tuple[float, ...]:
        """Another hand's best capture: its points and cards, and the chance of a basra, a capture, a sweep."""
        points = cards = basra = 0.0
        rest = nothing_better = no_plain = no_sweeper = 1.0
        for capture in floor.captures:
            if share := shares[capture.kind]:
                rest -= share
                chance = nothing_better - rest**size
                nothing_better -= chance
                points += chance * capture.points
                cards += chance * capture.cards
                if capture.basra:
                    basra += chance
                if capture.kind in SWEEPERS:
                    no_sweeper -= share
                else:
                    no_plain -= share
        return 2 * points / self._unit, cards * 0.33, 2 * basra, 1 - no_plain**size, 1 - no_sweeper**size

    def _safety(self, floor: Floor, plain: list[int]) -> tuple[float, ...]:
        """How safely our other cards can be laid, and how likely the next card laid is to set up our basra."""
        ranks = [PLAYS_AS[kind] for kind in plain]
        distinct, lacks = sorted(set(ranks)), self._lacks_rank
        safest = sorted([lacks[rank] for rank in distinct], reverse=True)
        pairs = [lacks[rank] for rank in distinct if ranks.count(rank) > 1]
        set_up = 0.0
        if floor.total or not floor.size:
            highest = 9 if floor.size else JOKER_KIND
            set_up = sum([self._rank_shares[r - floor.total] for r in distinct if floor.total <= r <= highest])
        second = safest[1] if len(safest) > 1 else 0
        return safest[0], second, 1 - safest[-1], len(pairs), max(pairs, default=0), 3 * set_up

    def _follow_up(self, floor: Floor, plain: list[int]) -> tuple[float, ...]:
        """The best capture still in our hand, and the chance that the next player cannot make it first."""
        ours = [capture for capture in floor.captures if capture.kind in plain]
        if not ours:
            return ()
        best = ours[0]
        safe = self._lacks_rank[PLAYS_AS[best.kind]]
        return len(ours) / 2, best.points / self._unit, best.cards * 0.33, best.basra > 0, safe

    def _card_race(self, floor: Floor, option: Option) -> tuple[float, ...]:
        cards, side = self.position.cards, self.position.side
        ours = cards[side] + option.cards
        ahead, left = ours - max(cards[:side] + cards[side + 1 :]), self._to_play + floor.size
        margin = ahead / sqrt(left + 1)
        return (
            ahead / 10,
            max(-2, min(2, margin / 2)),
            max(-1, min(1, margin)),
            ahead > left,
            ahead < -left,
            ours / 26,
            max(0, 1 - abs(margin) / 2),
        )
