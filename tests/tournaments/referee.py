"""The rules of a tournament, checked the slow and plain way. It uses none of the product's code."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

# Fields up to these sizes are checked against every pairing of this round, and of all the later rounds.
EVERY_PAIRING, EVERY_FUTURE = 8, 6


@dataclass
class Game:
    round: int
    sides: tuple
    points: dict | None = None
    absent: set = field(default_factory=set)
    # Whether the winner of a forfeit had to come for it.
    was_called: bool = True

    @property
    def is_bye(self):
        return len(self.sides) == 1

    def other(self, one):
        return self.sides[1 - self.sides.index(one)]

    def gives(self, one):
        if self.points:
            own, other = self.points[one], self.points[self.other(one)]
            return 1 if own > other else 0.5 if own == other else 0
        return int(one not in self.absent)


@cache
def all_rounds(players):
    """Each is its bye, or None, and its pairs."""
    if len(players) % 2:
        return [(bye, pairs) for bye in players for _, pairs in all_rounds(tuple(p for p in players if p != bye))]
    if not players:
        return [(None, frozenset())]
    return [
        (None, pairs | {frozenset((players[0], other))})
        for other in players[1:]
        for _, pairs in all_rounds(tuple(p for p in players[1:] if p != other))
    ]


@cache
def fewest_repeats(players, met, rounds):
    if not rounds:
        return 0
    every = [pairs for _, pairs in all_rounds(players)]
    useful = [len(pairs & met) + fewest_repeats(players, met | pairs, rounds - 1) for pairs in every if pairs - met]
    return min(useful, default=rounds * (len(players) // 2))


class Referee:
    def __init__(self, format, entrants, asked_rounds):
        self.format, self.entrants, size = format, list(entrants), len(entrants)
        self.rounds = {
            "swiss": min(asked_rounds, size - 1),
            "round-robin": size if size % 2 else size - 1,
            "knockout": next(rounds for rounds in range(9) if 2**rounds >= size),
        }[format]
        self.round, self.games, self.withdrawn, self.disqualified = 0, [], set(), set()
        self.is_over, self._field_has_shrunk = False, False
        self._games_of = {}

    def add(self, game):
        self.games.append(game)
        for one in game.sides:
            self._games_of.setdefault(one, []).append(game)

    def games_of(self, one):
        return self._games_of.get(one, [])

    def matches_of(self, one):
        return [game for game in self.games_of(one) if not game.is_bye]

    def is_unbeaten(self, one):
        games = self.games_of(one)
        return len(games) == self.round and all(game.gives(one) == 1 for game in games)

    @property
    def left(self):
        free = [one for one in self.entrants if one not in self.withdrawn | self.disqualified]
        return [one for one in free if self.format != "knockout" or self.is_unbeaten(one)]

    @property
    def must_end(self):
        return self.round == self.rounds or len(self.left) < 2

    @property
    def status(self):
        if not self.is_over:
            return "playing"
        return "finished" if any(game.points for game in self.games) else "cancelled"

    def check_round(self, pairings):
        everyone = [one for sides in pairings for one in sides]
        assert len(everyone) == len(set(everyone))
        led = {one: sum(bool(g.points) and g.sides[0] == one for g in self.games_of(one)) for one in everyone}
        assert all(led[sides[0]] <= led[sides[-1]] for sides in pairings)
        pairs = frozenset(frozenset(sides) for sides in pairings if len(sides) == 2)
        byes = [sides[0] for sides in pairings if len(sides) == 1]
        met = frozenset(frozenset(game.sides) for game in self.games if not game.is_bye)
        if self.format == "round-robin":
            assert set(everyone) == set(self.entrants) and not pairs & met and len(byes) == len(everyone) % 2
        elif self.format == "swiss":
            assert set(everyone) == set(self.left) and len(byes) == len(everyone) % 2
            self._check_swiss(pairs, byes[0] if byes else None, met)
        else:
            assert set(everyone) - self.disqualified == set(self.left)
            self._check_bracket(pairs, byes)

    def _check_bracket(self, pairs, byes):
        def corner(one, rounds):
            """The best seed in their part of the bracket, after so many rounds."""
            seed = self.entrants.index(one)
            for done in range(rounds):
                seed = min(seed, 2 ** (self.rounds - done) - 1 - seed)
            return seed

        corners = [{corner(one, self.round + 1) for one in sides} for sides in (*pairs, *([one] for one in byes))]
        assert all(len(one) == 1 for one in corners) and len(set().union(*corners)) == len(corners)

    def _check_swiss(self, pairs, bye, met):
        players, table = self.left, self.table()
        self._field_has_shrunk |= len(players) < len(self.entrants)
        if not self._field_has_shrunk or len(players) > 16:
            assert not pairs & met
        by_place = sorted(players, key=lambda one: table[one]["place"])
        present = {one: sum(one not in game.absent for game in self.matches_of(one)) for one in players}
        may_rest = [one for one in by_place if present[one] == self.round]
        score = {one: table[one]["score"] for one in players}

        def distance(pairs):
            return sum((score[one] - score[other]) ** 2 for one, other in pairs)

        if len(players) > 17:
            assert bye is None or not may_rest or bye == may_rest[-1]
            assert distance(pairs) <= distance(self._neighbours([one for one in by_place if one != bye], met) or pairs)
        if len(players) > EVERY_PAIRING:
            return
        # As positions, so that what has been worked out serves other tournaments.
        number = {one: index for index, one in enumerate(players)}
        seats, later = tuple(range(len(players))), self.rounds - self.round - 1

        def numbered(pairs):
            return frozenset(frozenset(map(number.get, pair)) for pair in pairs if pair <= number.keys())

        fewest = min(len(one & met) for _, one in all_rounds(tuple(players)))
        assert len(pairs & met) == fewest
        if len(players) > EVERY_FUTURE and later:
            return
        costs = {
            (resting, one): fewest_repeats(seats, numbered(met | one), later)
            for resting, one in all_rounds(tuple(players))
            if len(one & met) == fewest
        }
        least = min(costs.values())
        best = [key for key, cost in costs.items() if cost == least]
        assert (bye, pairs) in best
        if able := [one for one in may_rest if any(resting == one for resting, _ in best)]:
            assert bye == able[-1]
        # With a bye to come, scores give way to leaving nobody a second one.
        if not fewest and not (bye and later):
            assert distance(pairs) == min(distance(one) for resting, one in best if resting == bye)

    @staticmethod
    def _neighbours(order, met):
        """Each meets the next whom they have not met, if that works out."""
        pairs, order = [], list(order)
        while order:
            first = order.pop(0)
            other = next((one for one in order if frozenset((first, one)) not in met), None)
            if other is None:
                return None
            order.remove(other)
            pairs.append((first, other))
        return pairs

    def never_came(self, one):
        matches = self.matches_of(one)
        if one in self.disqualified or any(one not in g.absent and (g.points or g.was_called) for g in matches):
            return False
        return one in self.withdrawn or any(one in game.absent for game in matches) or (self.is_over and not matches)

    def is_left_out(self, one):
        if self.format != "round-robin" or one in self.disqualified:
            return False
        total = len(self.matches_of(one)) if self.is_over else len(self.entrants) - 1
        at_best = total - sum(one in game.absent for game in self.matches_of(one))
        return at_best < total / 2 or (self.is_over and self.never_came(one))

    def table(self):
        last = {one for one in self.entrants if one in self.disqualified or self.never_came(one)}
        ranked = [one for one in self.entrants if one not in last]
        rows = self._knockout(ranked) if self.format == "knockout" else self._league(ranked)
        worst = max(len(rows), *(row["place"] for row in rows.values())) + 1 if rows else len(self.entrants)
        return rows | {one: {"place": worst, "score": 0} for one in last}

    def _league(self, ranked):
        left_out = set(filter(self.is_left_out, self.entrants))
        counted = {one: [game for game in self.games_of(one) if not left_out & set(game.sides)] for one in ranked}

        def gives(game, one):
            if game.is_bye:
                return int(self.format == "swiss")
            return 1 if game.other(one) in self.disqualified else game.gives(one)

        score = {one: sum(gives(game, one) for game in counted[one]) for one in ranked}
        key = {}
        for one in ranked:
            matches = [(game, game.other(one)) for game in counted[one] if not game.is_bye]
            played = [(game, other) for game, other in matches if game.points and other not in self.disqualified]
            key[one] = (
                score[one],
                sum(gives(game, one) * score.get(other, 0) for game, other in matches),
                sum(game.points[one] - game.points[other] for game, other in played),
            )
        rows = {}
        for one, own in key.items():
            level = [other for other in key.values() if other[0] == own[0] and other != own]
            rows[one] = {"place": 1 + sum(other > own for other in key.values()), "score": own[0]}
            if level:
                rows[one]["tie_break"] = "difference" if any(other[1] == own[1] for other in level) else "opponents"
        return rows

    def _knockout(self, ranked):
        wins = {one: sum(game.gives(one) for game in self.games_of(one)) for one in (*ranked, *self.disqualified)}
        stayed = [
            one for one in wins if self.is_unbeaten(one) and (one not in self.withdrawn or self.round == self.rounds)
        ]
        reached = wins | dict.fromkeys(stayed, 99)
        before = {
            one: max(1 if stayed else 2, 1 + sum(far > own for far in reached.values())) for one, own in reached.items()
        }
        return {
            one: {
                "place": before[one] - sum(before[cheat] < before[one] for cheat in self.disqualified),
                "score": wins[one],
            }
            for one in ranked
        }

    def check_standings(self, status, rows, podium):
        """`rows` are as in results.json."""
        assert status == self.status
        expected = self.table()
        for one, row in expected.items():
            marks = {
                "disqualified": one in self.disqualified,
                "never_came": self.never_came(one),
                "left_out": self.is_left_out(one),
            }
            row |= {"name": one} | {mark: True for mark, holds in marks.items() if holds}
        assert {row["name"]: row for row in rows} == expected
        assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)
        best = {one for one, row in expected.items() if row["place"] <= 3 and status == "finished"}
        assert podium == {one for one in best - self.disqualified if not self.never_came(one)}
        if self.format == "round-robin" and self.round == self.rounds:
            met = {frozenset(game.sides) for game in self.games if not game.is_bye}
            assert met == set(map(frozenset, combinations(self.entrants, 2)))
