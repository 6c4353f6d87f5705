"""The online tables of pairings: opening them, noting how they end, and closing those no longer needed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.engine.errors import N_, UnknownRulesError
from games.extension import (
    AnyMatch,
    MatchEnd,
    NotAllowedError,
    Place,
    Table,
    TableInfo,
    Wording,
    end_match,
    extend_waits,
    locked,
    options_from,
)
from games.features.clubs.tables import AtClub, open_at
from games.features.notices.models import Kind
from games.features.notices.tracking import Summoning
from games.models import EndReason, Match, Seat, Status

from .formats.pairing import in_leading_order, leads_of
from .formats.state import DRAW, LOSS, WIN
from .models import Game, Pairing, Stage, Tournament
from .store import state_of


class InTournament(AtClub, Summoning):
    name = "tournament"
    event_route = "tournament_of_match"
    summons = Kind.TOURNAMENT

    def title(self, match: AnyMatch) -> str:
        return Tournament.objects.filter(pairings__games=match.id).values_list("name", flat=True).first() or ""

    def wording(self, info: TableInfo) -> Wording:
        was_cancelled = info.end_reason == EndReason.CANCELLED
        return Wording(
            while_someone_is_away=gettext("Stay on this page. Whoever is not here in time loses the match."),
            leave_button=gettext("Withdraw from the tournament"),
            why_it_ended=gettext("The tournament has gone on without this match.") if was_cancelled else "",
        )

    def place_for(self, table: Table, user: User, wanted: int | None) -> Place:
        raise NotAllowedError(N_("the seats at a tournament's table are fixed"))

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        return len(seats) < match.players


IN_TOURNAMENT = InTournament()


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


def note_result(end: MatchEnd) -> None:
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


def renew_grace(now: datetime) -> None:
    waiting = Game.objects.filter(counted=False, match__status=Status.WAITING)
    graces = waiting.values_list("match", "pairing__tournament__grace")
    extend_waits({match_id: now + timedelta(seconds=grace) for match_id, grace in graces})
