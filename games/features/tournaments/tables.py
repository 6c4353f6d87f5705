"""The online tables of pairings: opening them, noting how they end, and closing those no longer needed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from basra_site.web.hooks import Locks
from games.engine.errors import N_, UnknownRulesError
from games.features.clubs.tables import AtClub, open_at
from games.features.notices.models import Kind
from games.features.notices.tracking import summons
from games.models import EndReason, Match, Seat, Status
from games.services.clocks.outages import outage_ended
from games.services.matches.ending import MatchEnd, end_match, match_ended
from games.services.matches.loading import locked
from games.services.matches.origins import AnyMatch, Place, register
from games.services.matches.table import Table
from games.services.matches.waiting import extend_waits
from games.services.refusals import NotAllowedError
from games.views.lobby.table_form import options_from

from .formats.pairing import in_leading_order, leads_of
from .formats.state import DRAW, LOSS, WIN
from .models import Game, Pairing, Stage, Tournament
from .store import state_of


class InTournament(AtClub):
    name = "tournament"
    event_route = "tournament_of_match"

    def title(self, match: AnyMatch) -> str:
        return Tournament.objects.filter(pairings__games=match.id).values_list("name", flat=True).first() or ""

    def place_for(self, table: Table, user: User, wanted: int | None) -> Place:
        raise NotAllowedError(N_("the seats at a tournament's table are fixed"))

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        return len(seats) < match.players


IN_TOURNAMENT = register(InTournament())
summons[IN_TOURNAMENT.name] = Kind.TOURNAMENT


def lacking_a_table(tournament: Tournament) -> QuerySet[Pairing]:
    if tournament.real_cards or tournament.status != Stage.PLAYING:
        return Pairing.objects.none()
    undecided = tournament.pairings.filter(round=tournament.round, how="")
    return undecided.exclude(games__counted=False).select_related("first", "second").order_by("slot")


def open_table(tournament: Tournament, pairing: Pairing, now: datetime) -> None:
    """The tournament is locked."""
    options, sides = options_from(tournament.table), pairing.sides
    if pairing.leads:
        # After a draw in a knockout come single rounds.
        options, state = replace(options, rules=replace(options.rules, target=0)), state_of(tournament)
        leader, _ = in_leading_order(pairing.meeting.sides, state.seeds, leads_of(state))
        sides.sort(key=lambda side: side.pk != leader)
    seats = [
        Seat(index=side + 2 * turn, user_id=user_id)
        for side, entrant in enumerate(sides)
        for turn, user_id in enumerate(entrant.user_ids)
    ]
    deadline = now + timedelta(seconds=tournament.grace)
    table = open_at(tournament.club, IN_TOURNAMENT, options, seats, expires_at=deadline)
    Game.objects.create(match_id=table.id, pairing=pairing, swapped=sides[0] != pairing.first)


@match_ended.subscribe(Locks.OTHER)
def _note_result(end: MatchEnd) -> None:
    if end.table.info.origin != IN_TOURNAMENT.name:
        return
    sides = [[seat for seat in end.seats if seat.index % 2 == side] for side in (0, 1)]
    points = [side[0].points or 0 for side in sides] if end.places else []
    if end.places:
        halves = [DRAW if max(end.places) == 1 else WIN if place == 1 else LOSS for place in end.places]
    elif end.table.game:
        halves = [LOSS, LOSS]
    else:
        # Before the grace is over, only someone who has stood up is missing.
        in_time = end.reason != EndReason.EXPIRED
        here = [[seat for seat in side if in_time or not seat.away_since] for side in sides]
        halves = [WIN if 2 * len(side) == end.table.info.rules.players else LOSS for side in here]
    for game in Game.objects.filter(match=end.table.id):
        order = slice(None, None, -1 if game.swapped else 1)
        Game.objects.filter(pk=game.pk).update(halves=halves[order], points=points[order], ended=True)


def needless_tables(tournament: Tournament) -> list[int]:
    """A rated match that has been dealt plays on, or an organiser could spare someone a loss of rating."""
    games = Game.objects.filter(pairing__tournament=tournament, ended=False)
    if tournament.status == Stage.PLAYING:
        games = games.exclude(pairing__how="")
    return list(games.filter(Q(match__status=Status.WAITING) | Q(match__rated=False)).values_list("match", flat=True))


def close_table(match_id: int, now: datetime) -> None:
    with suppress(UnknownRulesError), locked(match_id) as table:
        if not table.info.has_ended and not (table.game and table.info.rated):
            end_match(table, EndReason.CANCELLED, now)


@outage_ended.subscribe(Locks.OTHER)
def _after_outage(now: datetime) -> None:
    # After the commit, since it locks other matches.
    transaction.on_commit(partial(_renew_grace, now), robust=True)


def _renew_grace(now: datetime) -> None:
    waiting = Game.objects.filter(counted=False, match__status=Status.WAITING)
    graces = waiting.values_list("match", "pairing__tournament__grace")
    extend_waits({match_id: now + timedelta(seconds=grace) for match_id, grace in graces})
