"""Short ways to press Play, let time pass and answer offers, through the real services."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.engine.rules import Rules
from games.models import Match
from games.services.lobby import offers, searches
from games.services.lobby.play import play


def rules(preset="classic", teams=False):
    return Rules.of(preset, 4 if teams else 2, teams)


def guest(name):
    return User.objects.create(username=f"guest.{name}", guest_name=name)


def behind(user, preset="classic", teams=False):
    """The match against a regular, behind which this player now seeks."""
    return Match.objects.get(code=play(user, rules(preset, teams), at_once=True))


def search_of(user):
    return searches.searches_of([user.pk], timezone.now()).get(user.pk, searches.Search())


def answer(user, accepts=True):
    offers.answer(user.pk, search_of(user).offer.pk, accepts)


class Server:
    """What a process does for the search, on a clock that moves only when it is told to."""

    def __init__(self, traveller):
        self._traveller = traveller

    def wait(self, seconds, *at_their_tables):
        self._traveller.shift(timedelta(seconds=seconds))
        searches.keep_going([user.pk for user in at_their_tables], timezone.now())
        offers.advance(timezone.now())
