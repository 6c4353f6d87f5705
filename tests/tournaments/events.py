"""A tournament, driven through its routes, with time passed in."""

from datetime import timedelta

from django.utils import timezone

from games.features.tournaments import progress
from games.features.tournaments.audit import audit_all
from games.features.tournaments.models import Game, Tournament
from games.models import Match
from games.services.matches import leaving, waiting
from games.services.matches.loading import load
from tests.social.pages import browser_of, post
from tests.stories import connect, person


def people(count):
    return [person(f"p{number}") for number in range(1, count + 1)]


class Event:
    def __init__(self, organiser, *players, names="", **fields):
        self.organiser = organiser
        made = post(organiser, "/tournaments/new/", **{"name": "Cup", "target": 0, **fields})
        assert made.status_code == 302, made.text
        self.path, self.pk = made["Location"], Tournament.objects.latest("pk").pk
        for player in players:
            assert self.post("join/", player).status_code == 302
        if names:
            assert self.post("entrants/", names=names).status_code == 302

    def post(self, action, user=None, **fields):
        return post(user or self.organiser, self.path + action, **fields)

    def start(self):
        assert self.post("start/").status_code == 302
        return self

    @property
    def row(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def results(self):
        assert list(audit_all()) == []
        return browser_of(self.organiser).get(self.path + "results.json").json()

    @property
    def latest(self):
        """The latest round: each pairing's scores by name."""
        return [
            dict(zip(one["sides"], one["scores"] or (None, None), strict=False)) for one in self.results["rounds"][-1]
        ]

    @property
    def places(self):
        return {row["name"]: row["place"] for row in self.results["standings"]}

    def tick(self, seconds=0):
        """What a server would do, this many seconds from now."""
        now = timezone.now() + timedelta(seconds=seconds)
        while self.pk in progress.due(now):
            progress.step(self.pk, now)

    def tables(self):
        return [
            load(game.match_id) for game in Game.objects.filter(pairing__tournament=self.pk, ended=False).order_by("pk")
        ]

    def pairing_of(self, name, round=None):
        pairings = self.row.pairings.filter(round=round or self.row.round)
        return next(one for one in pairings if name in map(str, one.sides))

    def enter(self, winner, round=None, **fields):
        pairing = self.pairing_of(winner, round)
        points = [101 if str(side) == winner else 87 for side in pairing.sides]
        return self.post(f"pairings/{pairing.pk}/", **{"points": points, **fields})


def deal(table):
    for seat in Match.objects.get(pk=table.id).seats.all():
        connect(table, seat.user)
        table = waiting.add_seed(table.id, seat.user_id, f"{seat.index:032x}")
    return table


def win(table, winner=None):
    """By the other's resignation. The earlier account wins, unless a winner is named."""
    winner_id = winner.pk if winner else min(table.info.user_ids)
    return leaving.resign(deal(table).id, next(one for one in table.info.user_ids if one != winner_id))
