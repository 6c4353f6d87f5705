"""The online tables of pairings: opening them, noting how they end, and closing those no longer needed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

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
from games.features.notices.kinds import Kind
from games.features.notices.tables import Summoning
from games.models import Author, EndReason, LeftWhy, Match, Move, Seat, Status

from .formats.pairing import in_leading_order, leads_of
from .formats.state import DRAW, LOSS, WIN, Format
from .models import Game, Pairing, Stage, Tournament
from .round_names import knockout_round_name
from .store import state_of, suspended

# For an entrant who is in another match.
LONGEST_WAIT = timedelta(minutes=15)
CUP_FINAL_TARGET = 101


class InTournament(AtClub, Summoning):
    name = "tournament"
    label = gettext_lazy("In a tournament")
    event_route = "tournament_of_match"
    comes_first = True
    keeps_blocked_apart = False
    summons = Kind(
        "tournament",
        gettext_lazy("Your tournament match with %(others)s is ready"),
        # Someone who is waiting for their next pairing is taken to it.
        go_if="#tournament, #to-event",
    )

    def title(self, match: AnyMatch) -> str:
        pairing = Pairing.objects.filter(games=match.id).select_related("tournament").first()
        if pairing is None:
            return ""
        tournament = pairing.tournament
        if tournament.format != Format.KNOCKOUT:
            return tournament.title
        return f"{tournament.title} · {knockout_round_name(pairing.round, tournament.rounds)}"

    def wording(self, info: TableInfo) -> Wording:
        was_cancelled = info.end_reason == EndReason.CANCELLED
        return Wording(
            while_someone_is_away=gettext("Stay on this page. Whoever is not here in time loses the match."),
            while_someone_is_busy=gettext("Whoever is still in another match after 15 minutes loses this one."),
            leave_button=gettext("Withdraw from the tournament"),
            why_it_ended=gettext("The tournament has gone on without this match.") if was_cancelled else "",
        )

    def place_for(self, table: Table, user: User, wanted: int | None) -> Place:
        raise NotAllowedError(N_("the seats at a tournament's table are fixed"))

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        return len(seats) < match.players

    def busy_deadline(self, match: Match, seats: Sequence[Seat]) -> datetime:
        """The grace runs for those who are free, until they have come."""
        grace_ends = self.no_show_deadline(match, seats)
        if any(not seat.busy and not _has_come(seat, was_kept_waiting=True) for seat in seats):
            return grace_ends
        return max(grace_ends, match.created_at + LONGEST_WAIT)

    def time_to_come_when_free(self, match: Match) -> timedelta:
        return timedelta(seconds=Tournament.objects.get(pairings__games=match.id).grace)


class BetweenRegulars(InTournament):
    """Played at once and with no pauses, so that it is over before the people's matches are."""

    name = "cup-regulars"
    needs_people = False
    longest_bot_pause = 0


IN_TOURNAMENT, BETWEEN_REGULARS = InTournament(), BetweenRegulars()


def _has_come(seat: Seat, was_kept_waiting: bool) -> bool:
    """A page sends its seed as it connects. One that has done so need not stay open for someone else's match."""
    return not seat.away_since or (was_kept_waiting and bool(seat.seed))


def lacking_a_table(tournament: Tournament) -> QuerySet[Pairing]:
    if tournament.real_cards or tournament.status != Stage.PLAYING:
        return Pairing.objects.none()
    undecided = tournament.pairings.filter(round=tournament.round, how="")
    return undecided.exclude(games__counted=False).select_related("first", "second").order_by("slot")


def open_table(tournament: Tournament, pairing: Pairing, now: datetime) -> None:
    """The tournament is locked."""
    options, sides = options_from(tournament.table), pairing.sides
    if tournament.cup_day and pairing.round == tournament.rounds:
        options = replace(options, rules=replace(options.rules, target=CUP_FINAL_TARGET))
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
    origin = IN_TOURNAMENT if seats else BETWEEN_REGULARS
    seats += [Seat(index=side, bot=entrant.regular) for side, entrant in enumerate(sides) if entrant.regular]
    deadline = now + timedelta(seconds=tournament.grace)
    table = open_at(tournament.club, origin, options, seats, expires_at=deadline)
    Game.objects.create(match_id=table.id, pairing=pairing, swapped=sides[0] != pairing.first)


def note_result(end: MatchEnd) -> None:
    if end.table.info.origin not in (IN_TOURNAMENT.name, BETWEEN_REGULARS.name):
        return
    sides = [[seat for seat in end.seats if seat.index % 2 == side] for side in (0, 1)]
    points = [side[0].points or 0 for side in sides] if end.places else []
    excused = [False, False]
    if end.places:
        halves = [DRAW if max(end.places) == 1 else WIN if place == 1 else LOSS for place in end.places]
    elif end.table.game:
        halves = _unplayed(end, sides)
    else:
        halves, excused = _forfeits(end, sides)
    for game in Game.objects.filter(match=end.table.id).select_related("pairing"):
        order = slice(None, None, -1 if game.swapped else 1)
        columns: dict[str, Sequence[int]] = {"halves": halves[order], "points": points[order]}
        if points:
            columns["idle"] = [any(map(_never_moved, side)) for side in sides][order]
        else:
            came = [own == WIN and _is_waiting(side) for own, side in zip(halves, sides, strict=True)]
            columns["came"] = came[order]
            # Noted now, since the ban may be over by the time that the pairing takes this in.
            banned, entrants = suspended(game.pairing.tournament_id), game.pairing.meeting.sides
            columns["excused"] = [was or one in banned for was, one in zip(excused[order], entrants, strict=True)]
        Game.objects.filter(pk=game.pk).update(ended=True, **columns)


def _never_moved(seat: Seat) -> bool:
    own_moves = Move.objects.filter(match=seat.match_id, seat=seat.index, author=Author.PERSON)
    return seat.left_why == LeftWhy.TIMEOUT and not own_moves.exists()


def _unplayed(end: MatchEnd, sides: list[list[Seat]]) -> list[int]:
    """For a match that was dealt and aborted. If no person moved, a side that missed no turn and stayed has won."""
    failed = [any(seat.timeouts_in_a_row or seat.away_since for seat in side if seat.user_id) for side in sides]
    if end.reason != EndReason.UNPLAYED or not any(failed):
        return [LOSS, LOSS]
    return [LOSS if has_failed else WIN for has_failed in failed]


def _is_waiting(side: Sequence[Seat]) -> bool:
    return bool(side) and all(_has_come(seat, was_kept_waiting=True) for seat in side)


def sides_waiting(pairing: Pairing) -> list[bool]:
    """For each side, whether it has come to the pairing's table."""
    game = pairing.games.filter(counted=False).first()
    if not game:
        return [False, False]
    seats = list(Seat.objects.filter(match=game.match_id))
    return [_is_waiting([seat for seat in seats if seat.index % 2 == side ^ game.swapped]) for side in (0, 1)]


def _forfeits(end: MatchEnd, sides: list[list[Seat]]) -> tuple[list[int], list[bool]]:
    """For a table that closed undealt: each side's score, and whether it lost only for being in another match."""
    absent, late = [], []
    # Before the time is up, only someone who has stood up is missing.
    if end.reason == EndReason.EXPIRED:
        busy = [seat for seat in end.seats if seat.busy]
        absent = [seat for seat in end.seats if not (seat.busy or _has_come(seat, was_kept_waiting=bool(busy)))]
        if Match.objects.filter(pk=end.table.id, created_at__lte=end.now - LONGEST_WAIT).exists():
            late = busy
    halves, excused = [], []
    for side in sides:
        came = 2 * sum(seat not in absent for seat in side) == end.table.info.rules.players
        is_late = any(seat in late for seat in side)
        halves.append(WIN if came and not is_late else LOSS)
        excused.append(came and is_late)
    return halves, excused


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
