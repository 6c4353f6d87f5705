"""Finding people for a rated duel or team match. Each seeker's page asks every moment or two, on any process."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from basra_site.web.hooks import Hook
from basra_site.web.polls import any_of
from basra_site.web.rows import select
from games import elo
from games.engine.errors import N_, UnknownRulesError
from games.engine.rules import Rules
from games.models import EndReason, Match, Pool, Seat, Seek, Seeking, Status, Vacated
from games.services.level.newcomers import strength_of
from games.services.matches import seating, sql
from games.services.matches.ending import MatchEnd
from games.services.matches.live_match import match_to_play_first
from games.services.matches.loading import locked
from games.services.matches.opening import Options, open_match
from games.services.matches.origins import Origin, Wording
from games.services.matches.table import TableInfo
from games.services.matches.waiting import advance_waiting_table, vacate
from games.services.refusals import NotAllowedError

from . import seekers, seeks
from .seekers import PATIENCE

# A seek is written no more often than this, however often its page asks.
REFRESH = PATIENCE / 2
TIME_TO_ARRIVE = timedelta(seconds=45)
# For this long, seeking again leads to the table already found. An outage may keep it open past TIME_TO_ARRIVE.
TIME_TO_REMIND = timedelta(minutes=3)
# After this long, a seeker's range holds every rating.
TIME_TO_ACCEPT_ANYONE = timedelta(seconds=80)
# A search behind a match is taken up again if its page comes back within this time.
TIME_TO_COME_BACK = timedelta(minutes=10)
# A level counts in steps of this size, so that the moment at which two people are paired cannot measure it.
LEAN_STEP = 50

_UNDEALT = "id IN (SELECT match_id FROM games_seat WHERE user_id = %s AND ended_at IS NULL) AND started_at IS NULL"
_TABLE_FOUND = (
    f"{_UNDEALT} AND origin = %s AND created_at > %s"
    " AND (SELECT count(*) FROM games_seat WHERE match_id = games_match.id) = players"
)


class QuickMatch(Origin):
    name = "quick"
    rates_regulars = may_wait = False
    is_offer = True

    def time_to_gather(self, listed: bool) -> timedelta:
        return TIME_TO_ARRIVE

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        """Looking again is quicker than waiting for anyone."""
        return len(seats) < match.players or any(seat.busy for seat in seats)

    def wording(self, info: TableInfo) -> Wording:
        was_left = info.end_reason == EndReason.CANCELLED and not info.sitters
        return Wording(why_it_ended=gettext("Someone left before the deal.") if was_left else "")


QUICK_MATCH = QuickMatch()


def note_who_stayed(end: MatchEnd) -> None:
    """When a quick match closes undealt, mark those whose search goes on."""
    if end.table.info.origin == QUICK_MATCH.name and not end.table.game:
        # Until the time is up, someone who is away may be on their way.
        ran_out = end.reason == EndReason.EXPIRED
        people = [seat for seat in end.seats if seat.user_id]
        stayed = [seat.user_id for seat in people if not (seat.busy or (ran_out and seat.away_since))]
        vacate(Match.objects.get(pk=end.table.id), stayed, Vacated.STRANDED)


class NewSeek(NamedTuple):
    user: User
    now: datetime


class SeekStoppedError(NotAllowedError):
    def __init__(self, page: str) -> None:
        """`page` is the address that tells the player why."""
        super().__init__(N_("you cannot use quick match just now"))
        self.page = page


# Sent before a seek is stored, outside any transaction. A subscriber may raise SeekStoppedError.
seek_starting = Hook[NewSeek]()


def seek(user: User, preset: str, teams: bool = False, anyone: bool = False, how: str = Seeking.WAITING) -> Seek:
    """Start or go on looking, with `anyone` at any rating. Once the seek that comes back has a match, it is over.

    Asking again gives the same match until it is dealt, so an answer that is lost on the way costs nothing.
    A player who has another match to play first is given that one.
    """
    now = timezone.now()
    if match := match_to_play_first(user.pk):
        return _found(user, match, now)
    own = next(iter(select(Seek, "user_id = %s", user.pk)), None)
    if own and own.match_id and (joined := select(Match, f"{_UNDEALT} AND id = %s", user.pk, own.match_id)):
        return _found(user, joined[0], now)
    # Most calls end in one of these two branches, which only read.
    if own is None and (match := table_found(user, now)):
        return _found(user, match, now)
    if own and (own.match_id or own.seen_at < now - PATIENCE):
        own = None
    if own is None or (own.preset, own.teams, own.how) != (preset, teams, how):
        # Or two tabs that seek different things would keep Play looking for ever.
        started_at = own.started_at if own and Seeking.LOOKING in (own.how, how) else now
        own = new_seek(user, preset, teams, how, now)
        own.started_at = started_at - TIME_TO_ACCEPT_ANYONE if anyone else started_at
    elif now - own.seen_at < REFRESH and len(seekers.candidates(own, now)) < seekers.players_needed(own) - 1:
        return own
    return _refresh_and_pair(user, own, now)


def new_seek(user: User, preset: str, teams: bool, how: str, now: datetime) -> Seek:
    """Unsaved. Every search begins here, and may raise SeekStoppedError."""
    seek_starting.send(NewSeek(user, now))
    rating, matches = sql.ratings([user.pk]).get((user.pk, Pool.PARTNERS if teams else Pool.DUEL), elo.UNRATED)
    lean = LEAN_STEP * round(((strength_of(user.pk, (rating, matches)) or rating) - rating) / LEAN_STEP)
    return Seek(user=user, preset=preset, teams=teams, how=how, rating=rating, lean=lean, started_at=now, seen_at=now)


@transaction.atomic
def _refresh_and_pair(user: User, own: Seek, now: datetime) -> Seek:
    own.seen_at = now
    # This locks the player's seek, so it waits for any pairing that is taking it, which the next query then sees.
    seeks.store(own, user)
    if match := table_found(user, now):
        Seek.objects.filter(user=user).delete()
        return _found(user, match, now)
    if match_id := _sit_at_open_table(user, own, now) or _open_table_with_seekers(own, now):
        (own.match,) = select(Match, "id = %s", match_id)
    return own


def _sit_at_open_table(user: User, own: Seek, now: datetime) -> int | None:
    for match_id in seekers.open_tables(own):
        with locked(match_id) as table:
            if seekers.fits(table, own, now):
                seating.join(match_id, user)
                seeks.note_table(user.pk, match_id)
                return match_id
    return None


def _open_table_with_seekers(own: Seek, now: datetime) -> int | None:
    if not (lineup := next(seekers.lineups(own, now), None)):
        return None
    seeks.drop_paired(lineup)
    seats = [Seat(index=index, user_id=user_id) for index, user_id in enumerate(lineup)]
    options = Options(Rules.of(own.preset, len(lineup), own.teams), rated=own.rated)
    return open_match(QUICK_MATCH, options, seats, now).id


def _found(user: User, match: Match, now: datetime) -> Seek:
    return Seek(user=user, preset=match.preset, rating=elo.START, started_at=now, seen_at=now, match=match)


def table_found(user: User, now: datetime) -> Match | None:
    """The undealt table that quick match has opened for this player, if the others are still seated."""
    return next(iter(select(Match, _TABLE_FOUND, user.pk, QUICK_MATCH.name, now - TIME_TO_REMIND)), None)


def stop_seeking(user: User, *, even_behind: bool = True) -> None:
    """If a match has been found and the player has not come to it, close its table, so the opponent does not wait."""
    own_seek = Seek.objects.filter(user=user)
    (own_seek if even_behind else own_seek.exclude(how=Seeking.BEHIND)).delete()
    if match := table_found(user, timezone.now()):
        with locked(match.id) as table:
            own = table.info.sitter_for(user.pk)
            if table.info.status == Status.WAITING and own and own.away_since:
                seating.stand_up(table.id, user.pk)


def forget_stale_seeks(now: datetime) -> None:
    stale = Seek.objects.filter(seen_at__lt=now - TIME_TO_ARRIVE).exclude(pk__in=_at_open_tables())
    stale.exclude(how=Seeking.BEHIND, seen_at__gte=now - TIME_TO_COME_BACK).delete()


def _at_open_tables() -> QuerySet[Seek]:
    return Seek.objects.filter(match__status=Status.WAITING, match__seats__user=F("user"))


_anyone_at_an_open_table = any_of(_at_open_tables)


def leave_stalled_tables(now: datetime) -> None:
    """A seeker who was seated at an open table looks again if the people whom they came for leave or hold it up."""
    if not _anyone_at_an_open_table():
        return
    seated = _at_open_tables()
    for match_id in set(seated.values_list("match", flat=True)):
        with suppress(UnknownRulesError), locked(match_id) as table:
            since = dict(seated.filter(match=match_id).values_list("user", "seen_at"))
            hosts = [one for one in table.info.sitters if one.user_id and one.user_id not in since]
            has_stalled = not hosts or any(one.busy for one in hosts)
            is_unattended = any(one.away_since for one in hosts)
            # Only an open page can go on to the search, so the others keep their seats until they are back.
            stranded = [
                one.user_id
                for one in table.info.sitters
                if one.user_id in since and not (one.away_since or one.busy)
                if has_stalled or (is_unattended and now - since[one.user_id] >= TIME_TO_ARRIVE)
            ]
            if stranded:
                vacate(Match.objects.get(pk=match_id), stranded, Vacated.STRANDED)
                advance_waiting_table(table, now)
