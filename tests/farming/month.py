"""Who plays whom in a month: about 120 honest players, two farms and three people who ask the bot."""

import random
from collections import defaultdict
from functools import partial
from itertools import accumulate, combinations
from typing import NamedTuple

from games.bots.levels import choose

from . import cheats, people
from .cards import Sitter, play_out, stays
from .people import Person

HOURS = 30 * 24
HOUSE = ("abusamir", "hamada", "salma", "nidal", "fathy")


class Game(NamedTuple):
    hour: float
    origin: str
    # In the order of the seats.
    sitters: list[Sitter]
    preset: str


class Month:
    def __init__(self, seed, strangers):
        self.random, self.games = random.Random(seed), []
        # The names in each group: (the row of the table, the kind).
        self.groups, self.count = defaultdict(list), 0
        self.strangers = self._honest("strangers", strangers)
        # A few play dozens of matches, and many try one or two and never return.
        self.keenness = list(accumulate(self.random.lognormvariate(0, 1) for _ in self.strangers))

    def _person(self, group, play, **traits):
        self.count += 1
        self.groups[group].append(name := f"player{self.count}")
        return Person(name, play, **traits)

    def _honest(self, group, count, kind=people.anyone):
        rng = self.random
        return [self._person(("honest", group), kind(rng), despairs_at=people.temper(rng)) for _ in range(count)]

    def _sitting(self, seats, matches, origin="table", hours=(0, HOURS - 3), preset="classic", alter=None):
        """Several matches in a row. In teams, the first and third are partners."""
        hour = self.random.uniform(*hours)
        for number in range(matches):
            sitters = [one if isinstance(one, Sitter) else one.sits(self.random) for one in seats]
            sitters, turn = alter(sitters) if alter else sitters, self.random.randrange(2)
            self.games.append(Game(hour + number / 4, origin, sitters[turn:] + sitters[:turn], preset))

    def _others(self, person, count):
        others = {}
        while len(others) < count:
            (other,) = self.random.choices(self.strangers, cum_weights=self.keenness)
            others |= {} if other == person else {other.name: other}
        return list(others.values())

    def _meet_strangers(self, person, matches, players=2, **options):
        for _ in range(matches):
            self._sitting([person, *self._others(person, players - 1)], 1, "quick", **options)

    def _meet_regulars(self, person, matches, players=2, **options):
        for _ in range(matches):
            ids = self.random.sample(HOUSE, players - 1)
            self._sitting([person, *(Sitter(one, partial(choose, one), effort=0) for one in ids)], 1, **options)

    def quick_matches(self, sittings):
        """One in five is followed by rematches."""
        for person in self.random.choices(self.strangers, cum_weights=self.keenness, k=sittings):
            self._sitting([person, *self._others(person, 1)], self.random.choice([1] * 8 + [2, 3]), "quick")

    def circle(self, group, size, duels, team_sittings=0):
        """People who play only each other."""
        members = self._honest(group, size)
        for players in [2] * duels + [4] * team_sittings:
            self._sitting(self.random.sample(members, players), self.random.randint(1, 3))

    def host(self, guests, most_sittings):
        host = self._person(("honest", "strong hosts"), people.host(self.random))
        self._meet_strangers(host, self.random.randint(0, 4))
        for guest in self._honest("their beginners", guests, people.beginner):
            for _ in range(self.random.randint(1, most_sittings)):
                self._sitting([host, guest], self.random.randint(1, most_sittings))

    def strongest(self, play, players):
        """Graded as the site grades, since rough grades would make them look less like the bot."""
        person = self._person(("honest", "the strongest"), play, effort=1)
        self.random.choice([self._meet_strangers, self._meet_regulars])(person, 12, players)

    def farm(self, farm):
        """One person of any skill plays all the accounts. The owner also meets strangers, so as to be ranked."""
        rng, hand = self.random, people.anyone(self.random)
        owner, thrown = self._person(("farms", farm.name), hand), rng.uniform(0.15, 0.3)
        accounts = [self._person(("accomplices", ""), hand) for _ in range(rng.randint(4, 6))]

        def fix(sitters):
            losers = int(rng.random() >= thrown)
            sitters = [one._replace(resigns=stays) for one in sitters]
            return [farm.loses(one, rng) if seat % 2 == losers else one for seat, one in enumerate(sitters)]

        self._meet_strangers(owner, rng.randint(3, 8))
        for account in accounts[farm.in_teams :]:
            for _ in range(rng.randint(1, 2)):
                seats = [owner, account]
                if farm.in_teams:
                    seats += [accounts[0], rng.choice([one for one in accounts[1:] if one != account])]
                self._sitting(seats, rng.randint(3, 5), alter=fix)
            self._meet_strangers(account, rng.randint(farm.strangers // 2, farm.strangers))
        for pair in combinations(accounts, 2) if farm.is_ring else ():
            self._sitting(pair, 2)

    def copier(self, copier):
        own = people.anyone(self.random)
        person = self._person(("copiers", copier.name), own, effort=1)
        meet = self._meet_regulars if copier.against_regulars else self._meet_strangers
        options = {"players": 4 if copier.in_teams else 2, "preset": copier.preset}
        meet(person, copier.earlier_matches, hours=(0, HOURS / 2), **options)
        person = person._replace(play=cheats.expert(self.random.randrange(100)))
        meet(person, 10, hours=(HOURS / 2, HOURS - 3), **options)

    def part_time_copier(self, name):
        play = cheats.PART_TIME[name](self.random.randrange(100))
        self._meet_regulars(self._person(("part-time copiers", name), play, effort=1), 10)

    def played(self):
        """Each match's hour, origin and cards, in order."""
        games = sorted(self.games, key=lambda game: game.hour)
        return [(one.hour, one.origin, play_out(one.sitters, self.random.getrandbits(48), one.preset)) for one in games]


def usual_month(seed, kept_out=True):
    """Ten seeds in a row have each farm twice, and each copier four times."""
    month = Month(seed, strangers=80)
    month.quick_matches(90)
    month.circle("families", 4, 12, 3)
    month.circle("cafés", 8, 16, 4)
    month.circle("pairs of friends", 2, 6)
    month.host(12, 1)
    farms = cheats.TUNED_FARMS + cheats.KEPT_OUT_FARMS * kept_out
    copiers = cheats.TUNED_COPIERS + cheats.KEPT_OUT_COPIERS * kept_out
    for number in (2 * seed, 2 * seed + 1):
        month.host(5, 3)
        month.strongest(people.STRONGEST[number % len(people.STRONGEST)], 4 if number % 5 == 0 else 2)
        month.farm(farms[number % len(farms)])
        month.copier(copiers[number % len(copiers)])
    month.part_time_copier(sorted(cheats.PART_TIME)[seed % len(cheats.PART_TIME)])
    return month
