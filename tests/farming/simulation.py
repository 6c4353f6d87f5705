"""A month of honest play with three farms in it. Results are drawn by Elo's formula from hidden strengths."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import accumulate, combinations
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from games import elo
from games.features.farming import search
from games.features.moderation.models import Case
from games.models import Match, Rating
from games.services.matches.rated import may_play_rated
from games.views.players.boards import AllTime

from .results import store

START, HOURS = datetime(2026, 3, 1, tzinfo=UTC), 30 * 24
FARMS = ("resigning", "throwing", "ring")


class Game(NamedTuple):
    hour: float
    one: list[User]
    other: list[User]
    origin: str = "table"
    # The chance that `other` loses on purpose, and whether by resigning.
    thrown: float = 0
    by_resigning: bool = False


class Outcome(NamedTuple):
    matches: int
    # For each honest group, its size and how many of its players have a case.
    honest: dict[str, tuple[int, int]]
    # For each farm: whether its owner is ranked, and the signs of their cases.
    farms: dict[str, tuple[bool, list[str]]]


class World:
    """`thrown` is the share of a farm's matches that are lost on purpose. In the rest, the owner is made to lose."""

    def __init__(self, seed, thrown=1.0):
        self.random, self.thrown = random.Random(seed), thrown
        self.groups, self.owners, self.games = defaultdict(list), {}, []
        self.strength, self.temper = {}, {}
        self._strangers()
        self._family()
        self._cafe()
        self._oddities()
        for farm in FARMS:
            self._farm(farm)

    def _people(self, group, count, mean=0, spread=120):
        people = []
        for _ in range(count):
            people.append(user := User.objects.create(username=f"player{len(self.strength)}"))
            self.strength[user] = self.random.gauss(mean, spread)
            # How often they resign early in a match that they would lose. One in twenty is a sore loser.
            self.temper[user] = 0.5 if self.random.random() < 0.05 else 0.03
        self.groups[group] += people
        return people

    def _sitting(self, one, other, matches, **options):
        """Several matches in a row, at some time in the month."""
        hour = self.random.uniform(0, HOURS - 3)
        self.games += [Game(hour + number / 4, one, other, **options) for number in range(matches)]

    def _meet_strangers(self, user, matches):
        for other in self.random.choices(self.groups["strangers"], cum_weights=self.keenness, k=matches):
            if other != user:
                # One quick match in five is followed by rematches.
                self._sitting([user], [other], self.random.choice([1] * 8 + [2, 3]), origin="quick")

    def _strangers(self):
        """A few play hundreds of matches, and many try one or two and never return."""
        strangers = self._people("strangers", 500)
        keenness = [self.random.lognormvariate(0, 1.2) for _ in strangers]
        self.keenness = list(accumulate(keenness))
        for user in self.random.choices(strangers, keenness, k=2500):
            self._meet_strangers(user, 1)

    def _among(self, people, duels, team_sittings):
        for _ in range(duels):
            one, other = self.random.sample(people, 2)
            self._sitting([one], [other], self.random.randint(1, 3))
        for _ in range(team_sittings):
            four = self.random.sample(people, 4)
            self._sitting(four[:2], four[2:], self.random.randint(1, 3))

    def _family(self):
        self._among(self._people("family", 4), 40, 10)

    def _cafe(self):
        regulars = self._people("café", 16)
        self._among(regulars, 150, 50)
        for user in regulars[:4]:
            self._meet_strangers(user, 5)

    def _oddities(self):
        for _ in range(5):
            self._among(self._people("pairs of friends", 2), 20, 0)
        for _ in range(3):
            # As far ahead of the beginners as the medium bot is of the easy one, which it beats 78% of the time.
            (host,) = self._people("strong hosts", 1, mean=140, spread=0)
            self._meet_strangers(host, 10)
            for friend in self._people("their new friends", 5, mean=-80, spread=60):
                for _ in range(self.random.randint(1, 3)):
                    self._sitting([host], [friend], self.random.randint(1, 3))

    def _farm(self, kind):
        """Each owner also meets strangers, which is enough to be ranked."""
        owner, *accounts = self._people("farms", 1 + self.random.randint(4, 6))
        self.owners[kind] = owner
        self._meet_strangers(owner, self.random.randint(3, 15))
        for account in accounts:
            for _ in range(self.random.randint(1, 2)):
                matches = self.random.randint(3, 5)
                self._sitting([owner], [account], matches, thrown=self.thrown, by_resigning=kind == "resigning")
        if kind == "ring":
            for one, other in combinations(accounts, 2):
                self._sitting([one], [other], self.random.randint(2, 4))
            for account in accounts:
                self._meet_strangers(account, self.random.randint(0, 2))

    def _play(self, game, now):
        sides = {user.pk: side for side, people in enumerate((game.one, game.other)) for user in people}
        if not may_play_rated(sides, now):
            return
        own, theirs = (sum(map(self.strength.get, people)) / len(people) for people in (game.one, game.other))
        won = self.random.random() < (game.thrown or elo.expectation(own, theirs))
        winners, losers = (game.one, game.other) if won else (game.other, game.one)
        if game.by_resigning and won:
            resigned_at = self.random.randint(8, 12)
        elif not game.thrown and self.random.random() < self.temper[losers[0]]:
            resigned_at = self.random.randint(2, 47)
        else:
            resigned_at = self.random.choice([None] * 9 + [150])
        store(winners, losers, now, resigned_at=resigned_at, origin=game.origin)

    def live(self):
        """Play the month, with the server's search at the end of every hour."""
        by_hour = defaultdict(list)
        for game in sorted(self.games, key=lambda game: game.hour):
            by_hour[int(game.hour)].append(game)
        for hour in range(HOURS + 1):
            with transaction.atomic():
                for game in by_hour[hour]:
                    self._play(game, START + timedelta(hours=game.hour))
                now = START + timedelta(hours=hour + 1)
                while batch := search.claim(now):
                    for player_id, pool in batch.players:
                        search.examine(player_id, pool, now)
                    search.finish(batch)
        return self._outcome(now)

    def _outcome(self, now):
        signs = defaultdict(list)
        for player_id, sign in Case.objects.order_by("sign").values_list("player", "sign"):
            signs[player_id].append(sign)
        honest = {
            group: (len(people), sum(user.pk in signs for user in people))
            for group, people in self.groups.items()
            if group != "farms"
        }
        farms = {}
        for kind, owner in self.owners.items():
            standings = AllTime(now).standings(Rating.objects.filter(user=owner))
            farms[kind] = (any(standing.rank for standing in standings), signs[owner.pk])
        return Outcome(Match.objects.count(), honest, farms)
