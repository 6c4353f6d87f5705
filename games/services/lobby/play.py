"""The Play button: a short look for people, and then a match against a regular, behind which the search goes on."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots.regulars import REGULARS
from games.engine.rules import Rules
from games.models import Match, Presence, Seat, Seek, Seeking
from games.services.matches import house
from games.services.matches.blocks import hidden_from
from games.services.matches.live_match import match_to_play_first
from games.services.regulars import regular_near, start_match, unfinished_match

from . import offers, quick_match, searches
from .seekers import PATIENCE

# With two pages to load, the cards are then dealt within 5 seconds of the press.
TIME_TO_LOOK = timedelta(seconds=2.5)


def play(user: User, rules: Rules, *, seeks_people: bool = True, at_once: bool = False) -> str | None:
    """The code of the match to go to, or None while the player should wait and ask again. It may be asked twice."""
    now = timezone.now()
    if match := match_to_play_first(user.pk) or quick_match.table_found(user, now):
        return match.code
    resumed = _to_resume(user, rules)
    if not seeks_people:
        quick_match.stop_seeking(user)
    else:
        may_wait = not (resumed or at_once)
        if may_wait and _should_look(user, now):
            seek = quick_match.seek(user, rules.preset.name, rules.teams, how=Seeking.LOOKING)
            if seek.match or now - seek.started_at < TIME_TO_LOOK:
                return seek.match.code if seek.match else None
        if match := searches.search_behind(user, rules, now):
            return match.code
        if may_wait and offers.open_offers(now).filter(seats__user=user).exists():
            return None
    return resumed.code if resumed else _start(user, rules)


def put_aside(user_id: int) -> Match | None:
    """The match against the regulars that waits for this player: the rated one, or else the latest."""
    return unfinished_match(user_id) or _unrated(user_id).first()


def _unrated(user_id: int) -> QuerySet[Match]:
    others = Seat.objects.filter(match=OuterRef("pk")).exclude(bot__in=REGULARS).exclude(user=user_id)
    regulars = Seat.objects.filter(match=OuterRef("pk"), bot__in=REGULARS)
    own = Seat.objects.filter(user=user_id, ended_at=None).values("match")
    return Match.objects.filter(Exists(regulars), ~Exists(others), pk__in=own, pace=0, days=0).order_by("-pk")


def _to_resume(user: User, rules: Rules) -> Match | None:
    """An unrated match is resumed only in place of one just like it."""
    if match := unfinished_match(user.pk):
        return match
    if house.suits(rules) and user.may_be_rated:
        return None
    alike = _unrated(user.pk).filter(preset=rules.preset.name, preset_changes={}, teams=rules.teams)
    return alike.filter(players=rules.players, target=rules.target).first()


def _should_look(user: User, now: datetime) -> bool:
    """Not if the search is running already, or nobody could turn up. A pause must not give away who is hidden."""
    left_out, running = {user.pk, *hidden_from(user.pk)}, Seek.objects.filter(seen_at__gte=now - PATIENCE, match=None)
    if own := running.filter(user=user).first():
        return own.how != Seeking.BEHIND
    online = Presence.objects.filter(user__shows_online=True)
    return online.exclude(user__in=left_out).exists() or running.exclude(user__in=left_out).exists()


def _start(user: User, rules: Rules) -> str:
    try:
        return start_match(user, rules, regular_near(user).id).info.code
    except house.UnfinishedError as begun:
        # Another tab was quicker.
        return begun.match.code
