"""Chooses the reason that one move is better than another. It needs no compiled core.

A reason names the plainest difference that the player could have seen. The real cards only rule reasons out: nothing
is said to be safe, or able to wait, that they would have punished. In a duel's last deal both moves are played out,
and the reason must be something in which the two endings differ.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.bots.kinds import kinds_of
from games.bots.options import Replies, option_of
from games.engine.basra import Basra
from games.engine.captures import choices, sweeps
from games.engine.cards import JACK, RANK, Card, Cards, in_order
from games.engine.moves import Move
from games.engine.presets import Scoring
from games.engine.rounds import Play
from games.engine.scoring import Item, capture_lines

from .reasons import Prize, Reason, Why
from .sequels import Sequel

# A loss that is not otherwise explained is put beside an undecided prize from this many points, and share of it.
LEAST_LOSS, LEAST_SHARE_OF_STAKE = 3, 0.2


def explain(game: Basra, played: Move, better: Move, loss: float = 0, shown: Sequence[Move] | None = None) -> Reason:
    """Both moves are legal, with their captures written out. `shown` has the moves that a page plays after `better`."""
    bad, good = Sequel(game, played), Sequel(game, better, shown)
    is_solved = bad.end and good.end and good.lead() > bad.lead()
    return _LastDeal(game, bad, good).reason() if is_solved else _Odds(game, bad, good).reason(loss)


class _Comparison:
    """The reasons that any deal can have."""

    def __init__(self, game: Basra, bad: Sequel, good: Sequel) -> None:
        self.view, self.bad, self.good = game.observe(game.turn), bad, good
        self.played, self.better = bad.play.move, good.play.move
        self.preset, self.kinds = game.rules.preset, kinds_of(game.rules.preset)

    def missed_basra(self) -> Reason | None:
        if self.good.play.basra > self.bad.play.basra:
            return Reason(Why.MISSED_BASRA, *self.better, points=self.good.play.basra)
        return None

    def sweeper(self) -> Reason | None:
        card, takes = self.played
        if not sweeps(self.preset, card) or sweeps(self.preset, self.better.card) or self.bad.play.basra:
            return None
        if self.good.end and not any(play.card == card and play.takes for play in self.good.line):
            return None
        return Reason(Why.WASTED_SWEEPER if takes else Why.BURNT_SWEEPER, card)

    def left_points(self, cards: Sequence[Card]) -> Reason | None:
        """Of these cards, the dearest that only the better move takes."""
        card = max((card for card in cards if card in self.better.takes), key=self._worth, default="")
        if not card or not self._worth(card):
            return None
        return Reason(Why.LEFT_POINTS, card, move=self.better, points=self._worth(card))

    def larger_capture(self) -> Reason | None:
        played, better = self.played, self.better
        if better.takes and not played.takes:
            return Reason(Why.MISSED_CAPTURE, *better)
        if len(better.takes) > len(played.takes) and self.preset.scoring is not Scoring.TALLY:
            return Reason(Why.SMALLER_CAPTURE, *better)
        return None

    def other_capture(self) -> Reason | None:
        if self.played.card == self.better.card:
            return Reason(Why.OTHER_CAPTURE, *self.better, others=self.played.takes)
        return None

    def plan(self) -> Reason | None:
        """Laying the better card prepares a capture, which the real cards allow."""
        (played, takes), better = self.played, self.better.card
        if self.better.takes or sweeps(self.preset, better) or any(reply.basra for reply in self.good.replies):
            return None
        if takes:
            return Reason(Why.HASTY_CAPTURE, better, takes) if self.good.keeps(takes) else None
        held = Counter(RANK[card] for card in self.view.hand if not sweeps(self.preset, card))
        if held[RANK[better]] > 1 >= held[RANK[played]] and self.good.keeps((better,)):
            takers = [play.card for play in self.good.line if better in play.takes]
            if all(RANK[card] == RANK[better] for card in takers):
                return Reason(Why.MISSED_PAIR, better, rank=RANK[better], count=held[RANK[better]])
        if (set_up := self._set_up_by(self.good)) and not self._set_up_by(self.bad) and self.good.keeps(set_up):
            return Reason(Why.MISSED_SET_UP, better, set_up)
        return None

    def _set_up_by(self, lay: Sequel) -> Cards:
        """The largest capture that another plain card of ours could make with the card just laid."""
        laid = lay.play.card
        others = [card for card in self.view.hand if card != laid and not sweeps(self.preset, card)]
        captures = [choice.takes for card in others for choice in choices(self.preset, lay.left, card)]
        return max((takes for takes in captures if laid in takes), key=len, default=())

    def _worth(self, card: Card) -> int:
        return self.kinds.points[self.kinds.of[card]]


class _Odds(_Comparison):
    """Where some cards are hidden, so that the better move is better on average."""

    def reason(self, loss: float) -> Reason:
        found = (
            self.missed_basra()
            or self.left_basra()
            or self.sweeper()
            or self.point_cards()
            or self.larger_capture()
            or self.other_capture()
            or self.plan()
            or self.risky_lay()
            or self.richer_floor()
            or Reason(Why.BETTER_FINISH if self.view.is_open else Why.LONG_RUN, move=self.better)
        )
        prize = self._prize(loss - found.points)
        return replace(found, prize=prize, stake=self.view.stake) if prize else found

    def left_basra(self) -> Reason | None:
        threats = self._basra_threats(self.bad)
        if len(threats) <= 1.2 * len(self._basra_threats(self.good)) or any(each.basra for each in self.good.replies):
            return None
        # Of two ranks that would do it, the one that the next player really held reads truest.
        held = {RANK[reply.card] for reply in self.bad.replies if reply.basra}
        counts = Counter(RANK[card] for card in threats)
        rank = max(counts, key=lambda rank: (rank in held, counts[rank]))
        return Reason(Why.LEFT_BASRA, cards=self.bad.left, others=in_order(c for c in threats if RANK[c] == rank))

    def point_cards(self) -> Reason | None:
        # A missed capture is a more useful reason than a card worth one point.
        least = 2 if len(self.better.takes) > len(self.played.takes) else 1
        at_risk = [card for card in self.bad.left if self._worth(card) >= least]
        if found := self.left_points(at_risk):
            return found
        card = self.played.card
        is_lost_anyway = any(card in play.takes and not self.good.is_ours(play.seat) for play in self.good.line)
        if card in at_risk and self._takers(self.bad) and not is_lost_anyway:
            is_no_better = not self.better.takes and self._worth(self.better.card) >= self._worth(card)
            return None if is_no_better else Reason(Why.GAVE_AWAY, card, points=self._worth(card))
        return None

    def risky_lay(self) -> Reason | None:
        if self.played.takes or self.better.takes or any(self.better.card in each.takes for each in self.good.replies):
            return None
        many, few = self._takers(self.bad), self._takers(self.good)
        if many <= few or self._is_punished():
            return None
        return Reason(Why.RISKY_LAY, self.played.card, others=(self.better.card,), count=many, other_count=few)

    def richer_floor(self) -> Reason | None:
        if not self.bad.faces_reply or self._is_punished():
            return None
        replies = Replies(self.view)
        offered, otherwise = (replies.expected_worth(option_of(self.view, move)) for move in (self.played, self.better))
        return Reason(Why.RICHER_FLOOR, cards=self.bad.left) if offered > 1.15 * otherwise else None

    def _is_punished(self) -> bool:
        """Whether the reply to the better move is shown to capture, or could gain more than that to the other."""
        if self.good.is_shown:
            return any(reply.takes for reply in self.good.replies)
        (points, cards), (other_points, other_cards) = map(self._most_gained, (self.good.replies, self.bad.replies))
        return points > other_points or cards > other_cards

    def _most_gained(self, replies: list[Play]) -> tuple[int, int]:
        lines = (capture_lines(self.preset, reply.card, reply.takes, reply.basra) for reply in replies)
        points = max((sum(line.points for line in each) for each in lines), default=0)
        return points, max((len(reply.takes) for reply in replies), default=0)

    def _takers(self, lay: Sequel) -> int:
        """How many unseen cards could take the card just laid."""
        return sum(
            sweeps(self.preset, card) or any(lay.play.card in way.takes for way in choices(self.preset, lay.left, card))
            for card in (self.view.unseen() if lay.faces_reply else ())
        )

    def _basra_threats(self, sequel: Sequel) -> list[Card]:
        """The unseen cards that would make a basra in reply; the komi and jokers are left out."""
        return [
            card
            for card in (self.view.unseen() if sequel.faces_reply else ())
            if (RANK[card] == JACK or not sweeps(self.preset, card))
            and choices(self.preset, sequel.left, card, just_laid=not sequel.play.takes)[0].basra
        ]

    def _prize(self, unexplained: float) -> Prize | None:
        view, rules = self.view, self.view.rules
        if not view.stake or unexplained < max(LEAST_LOSS, LEAST_SHARE_OF_STAKE * view.stake):
            return None
        piles = [score.cards for score in view.scores]
        to_come = len(rules.fresh_deck()) - sum(piles)
        ours = piles.pop(self.bad.side)
        # A card that we take counts twice: for us, and not for the nearest rival.
        needed = (max(piles) + to_come - ours) // 2 + 1
        now, with_better = (len(move.takes) + bool(move.takes) for move in (self.played, self.better))
        if now >= needed or ours + to_come < max(piles):
            return None
        if with_better >= needed:
            return Prize.NOT_CLINCHED
        return Prize.AT_STAKE if view.stock_size <= rules.players * rules.preset.hand_size else None


class _LastDeal(_Comparison):
    """Where both endings are known. They can differ in basras, in the cards won, and in the prize for most cards."""

    def reason(self) -> Reason:
        good, bad = self.good, self.bad
        basras, prize = (good.lead(item) - bad.lead(item) for item in (Item.BASRAS, Item.MOST_CARDS))
        rest = good.lead() - bad.lead() - basras - prize
        found = self.basras() if basras > 0 and basras >= rest else None
        if self.preset.scoring is Scoring.POINTS and rest > max(0, prize):
            found = found or self.point_cards()
        elif prize > 0 or self.preset.scoring is not Scoring.POINTS:
            found = found or self.cards()
        found = found or Reason(Why.BETTER_FINISH, move=self.better)
        if prize <= 0:
            return found
        if good.lead(Item.MOST_CARDS):
            return replace(
                found, prize=Prize.LOST if bad.lead(Item.MOST_CARDS) else Prize.LEVELLED, stake=self.view.stake
            )
        return replace(found, prize=Prize.CONCEDED, stake=self.view.stake)

    def basras(self) -> Reason | None:
        good, bad = self.good, self.bad
        ours = _points(good.basras(ours=True)) - _points(bad.basras(ours=True))
        theirs = _points(bad.basras(ours=False)) - _points(good.basras(ours=False))
        if ours >= theirs:
            basra = _first_new(good.basras(ours=True), bad.basras(ours=True))
            return self.missed_basra() or Reason(Why.OUR_LATER_BASRA, basra.card, move=self.better)
        basra = _first_new(bad.basras(ours=False), good.basras(ours=False))
        if basra is bad.line[0]:
            return Reason(Why.GAVE_BASRA, basra.card, basra.takes)
        return Reason(Why.THEIR_LATER_BASRA, basra.card)

    def point_cards(self) -> Reason | None:
        lost = in_order(card for card in self.good.won - self.bad.won if self._worth(card))
        if not lost:
            return None
        dearest = max(lost, key=self._worth)
        if found := self.left_points([dearest] if dearest in self.bad.left else []):
            return found
        if dearest == self.played.card and any(dearest in play.takes for play in self.bad.line):
            return Reason(Why.GAVE_AWAY, dearest, points=self._worth(dearest))
        if (found := self.gave_capture()) and set(lost) <= set(found.cards):
            return found
        return Reason(Why.LOST_POINT_CARDS, cards=lost, move=self.better, points=sum(map(self._worth, lost)))

    def cards(self) -> Reason | None:
        given = self.gave_capture()
        # Of a capture that was missed and one that was given, the larger tells more.
        missed = None if given and len(given.cards) > len(self.better.takes) else self.larger_capture()
        return self.sweeper() or missed or given or self.last_capture() or self.other_capture() or self.plan()

    def last_capture(self) -> Reason | None:
        is_gained = self.good.leftover and self.bad.score.leftover and not self.bad.leftover
        if is_gained and self.preset.scoring is not Scoring.TALLY:
            return Reason(Why.LAST_CAPTURE, move=self.better)
        return None

    def gave_capture(self) -> Reason | None:
        if not (self.bad.faces_reply and self.good.faces_reply):
            return None
        reply, otherwise = self.bad.line[0], self.good.line[0]
        if otherwise.takes and self.preset.scoring is Scoring.TALLY:
            return None
        # It takes more than the other reply, or as many and only cards that would have been ours.
        ours = self.good.won & {*reply.takes}
        more = len(reply.takes) - len(otherwise.takes)
        if ours and not otherwise.basra and (more > 0 or (more == 0 and len(ours) == len(reply.takes))):
            return Reason(Why.GAVE_CAPTURE, reply.card, reply.takes)
        return None


def _points(basras: list[Play]) -> int:
    return sum(play.basra for play in basras)


def _first_new(basras: list[Play], others: list[Play]) -> Play:
    """The first that is made with a card that makes none of the others, or failing that the dearest."""
    new = (play for play in basras if all(play.card != other.card for other in others))
    return next(new, max(basras, key=lambda play: play.basra))
