"""Keeps careers and rivalries equal to the sum of the matches that count.

Without these stored sums, a profile of 1,000 matches takes 128 ms, not 40.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from basra_site.web.rows import insert, row_lock, select, update
from games.models import Career, Match, Result, Rivalry, Seat
from games.models.career import Tally
from games.services.matches.counting import career_seats, is_in_career
from games.services.matches.ending import MatchEnd
from games.services.matches.loading import read_rows
from games.services.matches.publicity import is_public_for_good

TALLY = ("played", "wins", "draws", "losses")
SUMS = (*TALLY, "ended", "left", "basras", "rounds", "withheld", "streak", "best_streak")


class Rival(NamedTuple):
    """The columns that tell one `Rivalry` from another."""

    user_id: int | None
    opponent_id: int | None
    bot: str
    public: bool


def count_ended_match(end: MatchEnd) -> None:
    if end.table.game:
        count_match(end.table.id)


def count_match(match_id: int) -> None:
    """In the transaction that ends the match, once its seats hold their results."""
    match, seats, _ = read_rows([match_id])[0]
    careers, rivalries = _lock_sums(seats)
    for own in seats:
        if career := careers.get(own.user_id):
            assert own.ended_at is not None
            _add(career, rivalries, own, seats, match)
            if career.last_ended_at and career.last_ended_at >= own.ended_at:
                # Two matches that end together may be counted in either order.
                _recount_streaks(career)
            else:
                career.last_ended_at = own.ended_at
                if is_in_career(own, match):
                    _extend_streak(career, own.result)
            update(career)
            for rival, _result in _meetings(own, seats, match):
                (update if rivalries[rival].pk else insert)(rivalries[rival])


@contextmanager
def recounting(match_ids: Collection[int]) -> Iterator[None]:
    """Wraps any change to locked, ended matches or to their seats. The careers follow, and are locked only then."""
    before = read_rows(match_ids)
    yield
    after = read_rows(match_ids)
    careers, rivalries = _lock_sums([seat for rows in (*before, *after) for seat in rows.seats])
    stored = {rival: tally_of(rivalry) for rival, rivalry in rivalries.items()}
    for times, matches in ((-1, before), (1, after)):
        for match, seats, _ in matches:
            for own in seats:
                if career := careers.get(own.user_id):
                    _add(career, rivalries, own, seats, match, times)
    for career in careers.values():
        changed = [
            rivalry
            for rival, rivalry in rivalries.items()
            if rival.user_id == career.pk and tally_of(rivalry) != stored.get(rival)
        ]
        if min(getattr(career, name) for name in SUMS) < 0 or any(min(tally_of(one)) < 0 for one in changed):
            # What was stored was wrong already.
            rebuild_career(career.pk)
            continue
        _recount_streaks(career)
        career.last_ended_at = _ended_seats(career.pk).values_list("ended_at", flat=True).last()
        update(career)
        for rivalry in changed:
            if rivalry.wins and not rivalry.first_won_at:
                rivalry.first_won_at = _first_win(rival_of(rivalry))
            if rivalry.played:
                rivalry.save()
            elif rivalry.pk:
                rivalry.delete()


def recount(user_id: int) -> tuple[Career, list[Rivalry]]:
    """The player's sums from their whole history, unsaved."""
    career, rivalries = Career(user_id=user_id), dict[Rival, Rivalry]()
    for own, seats in _history(user_id):
        _add(career, rivalries, own, seats, own.match)
        career.last_ended_at = own.ended_at
        if is_in_career(own, own.match):
            _extend_streak(career, own.result)
    return career, list(rivalries.values())


@transaction.atomic
def rebuild_career(user_id: int) -> None:
    lock_careers([user_id])
    career, rivalries = recount(user_id)
    update(career)
    Rivalry.objects.filter(user=user_id).delete()
    Rivalry.objects.bulk_create(rivalries)


def rival_of(rivalry: Rivalry) -> Rival:
    return Rival(rivalry.user_id, rivalry.opponent_id, rivalry.bot, rivalry.public)


def tally_of(rivalry: Rivalry) -> list[int]:
    return [getattr(rivalry, name) for name in (*TALLY, "house_wins")]


def add_result(tally: Tally, result: str, times: int = 1) -> None:
    tally.played += times
    tally.wins += times * (result == Result.WIN)
    tally.draws += times * (result == Result.DRAW)
    tally.losses += times * (result == Result.LOSS)


def results_against(own: Seat, seats: Sequence[Seat], teams: bool) -> Iterator[tuple[int | None, str, str]]:
    """Each opponent's id or level, with the player's result against them."""
    # Several bots of one level are one opponent: the best placed of them.
    best: dict[tuple[int | None, str], tuple[bool, int]] = {}
    for seat in seats:
        if seat is not own and not (teams and seat.index % 2 == own.index % 2):
            who = (seat.user_id, seat.bot)
            best[who] = min(_finish(seat), best.get(who, _finish(seat)))
    for who, theirs in best.items():
        yield *who, Result.WIN if _finish(own) < theirs else Result.LOSS if _finish(own) > theirs else Result.DRAW


def _history(user_id: int | None, *conditions: Q) -> Iterator[tuple[Seat, list[Seat]]]:
    """The player's seat and all the seats of each ended match, the oldest first."""
    history = Seat.objects.filter(*conditions, match__seats__user=user_id, match__seats__ended_at__isnull=False)
    oldest_first = history.select_related("match").order_by("ended_at", "match_id", "index").iterator()
    for _, at_table in groupby(oldest_first, key=lambda seat: seat.match_id):
        seats = list(at_table)
        yield next(seat for seat in seats if seat.user_id == user_id), seats


def _first_win(rival: Rival) -> datetime | None:
    met = Exists(Seat.objects.filter(match=OuterRef("match"), user=rival.opponent_id, bot=rival.bot))
    for own, seats in _history(rival.user_id, Q(met)):
        if (rival, Result.WIN) in _meetings(own, seats, own.match):
            return own.ended_at
    return None


def lock_careers(user_ids: list[int]) -> list[Career]:
    # Made and locked in one order, as ratings are. A career's lock also guards its player's rivalries.
    for user_id in user_ids:
        insert(Career(user_id=user_id), on_conflict="DO NOTHING")
    return select(Career, "user_id IN (%s) ORDER BY user_id" + row_lock(), user_ids)


def _lock_sums(seats: Sequence[Seat]) -> tuple[dict[int | None, Career], dict[Rival, Rivalry]]:
    """The careers of the people in these seats, and their records against each other and against bots."""
    user_ids = sorted({seat.user_id for seat in seats if seat.user_id})
    careers = lock_careers(user_ids)
    stored = select(Rivalry, "user_id IN (%s) AND opponent_id IN (%s)", user_ids, user_ids)
    if not all(seat.user_id for seat in seats):
        stored += select(Rivalry, "user_id IN (%s) AND opponent_id IS NULL", user_ids)
    return {career.pk: career for career in careers}, {rival_of(rivalry): rivalry for rivalry in stored}


def _add(
    career: Career, rivalries: dict[Rival, Rivalry], own: Seat, seats: Sequence[Seat], match: Match, times: int = 1
) -> None:
    """All but the streaks, which depend on the order."""
    career.ended += times
    if not is_in_career(own, match):
        return
    add_result(career, own.result, times)
    career.left += times * bool(own.left_why)
    career.basras += times * (own.basras or 0)
    career.rounds += times * (own.rounds or 0)
    career.withheld += times * (match.rated and not is_public_for_good(match))
    for rival, result in _meetings(own, seats, match):
        rivalry = rivalries.setdefault(rival, Rivalry(**rival._asdict()))
        add_result(rivalry, result, times)
        rivalry.house_wins += times * (bool(rival.bot) and match.rated and result == Result.WIN)
        if result == Result.WIN:
            _follow_first_win(rivalry, own, times)


def _follow_first_win(rivalry: Rivalry, own: Seat, times: int) -> None:
    """After this win has been added or taken away. It leaves None where only the history can tell."""
    assert own.ended_at is not None
    if times < 0:
        if rivalry.first_won_at == own.ended_at:
            rivalry.first_won_at = None
    elif rivalry.wins == 1 or (rivalry.first_won_at and own.ended_at < rivalry.first_won_at):
        rivalry.first_won_at = own.ended_at


def _extend_streak(career: Career, result: str) -> None:
    career.streak = career.streak + 1 if result == Result.WIN else 0
    career.best_streak = max(career.best_streak, career.streak)


def _ended_seats(user_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user_id, ended_at__isnull=False).order_by("ended_at", "match_id")


def _recount_streaks(career: Career) -> None:
    career.streak = career.best_streak = 0
    for result in _ended_seats(career.pk).filter(career_seats()).values_list("result", flat=True):
        _extend_streak(career, result)


def _meetings(own: Seat, seats: Sequence[Seat], match: Match) -> Iterator[tuple[Rival, str]]:
    if is_in_career(own, match):
        for opponent_id, bot, result in results_against(own, seats, match.teams):
            for public in (False, True) if is_public_for_good(match) else (False,):
                yield Rival(own.user_id, opponent_id, bot, public), result


def _finish(seat: Seat) -> tuple[bool, int]:
    """Lower is better. Whoever left is behind everyone who stayed."""
    return bool(seat.left_why), seat.place or 0
