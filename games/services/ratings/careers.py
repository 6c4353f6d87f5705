"""Adding ended matches to their players' careers and rivalries."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from basra_site.web.rows import insert, row_lock, select, update
from games.models import Career, Match, Result, Rivalry, Seat
from games.models.career import Tally
from games.services.matches.ending import MatchEnd
from games.services.matches.loading import read_rows
from games.services.matches.origins import known_origin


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
    people = {seat.user_id: seat for seat in seats if seat.user_id}
    user_ids = sorted(people)
    # Made and locked in one order, as ratings are. A career's lock also guards its player's rivalries.
    for user_id in user_ids:
        insert(Career(user_id=user_id), on_conflict="DO NOTHING")
    careers = select(Career, "user_id IN (%s) ORDER BY user_id" + row_lock(), user_ids)
    stored = select(Rivalry, "user_id IN (%s) AND opponent_id IN (%s)", user_ids, user_ids)
    if len(people) < len(seats):
        stored += select(Rivalry, "user_id IN (%s) AND opponent_id IS NULL", user_ids)
    rivalries = {rival_of(rivalry): rivalry for rivalry in stored}
    for career in careers:
        _add(career, people[career.pk], match)
        update(career)
        for rival, result in _meetings(people[career.pk], seats, match):
            rivalry = rivalries.get(rival) or Rivalry(**rival._asdict())
            _tally(rivalry, result)
            (update if rivalry.pk else insert)(rivalry)


def recount(user_id: int) -> tuple[Career, list[Rivalry]]:
    """The player's sums from their whole history, unsaved."""
    career, rivalries = Career(user_id=user_id), dict[Rival, Rivalry]()
    history = Seat.objects.filter(match__seats__user=user_id, match__seats__ended_at__isnull=False)
    oldest_first = history.select_related("match").order_by("ended_at", "match_id", "index").iterator()
    for _, at_table in groupby(oldest_first, key=lambda seat: seat.match_id):
        seats = list(at_table)
        own = next(seat for seat in seats if seat.user_id == user_id)
        _add(career, own, own.match)
        for rival, result in _meetings(own, seats, own.match):
            _tally(rivalries.setdefault(rival, Rivalry(**rival._asdict())), result)
    return career, list(rivalries.values())


def rival_of(rivalry: Rivalry) -> Rival:
    return Rival(rivalry.user_id, rivalry.opponent_id, rivalry.bot, rivalry.public)


def _tally(tally: Tally, result: str) -> None:
    tally.played += 1
    tally.wins += result == Result.WIN
    tally.draws += result == Result.DRAW
    tally.losses += result == Result.LOSS


def _add(career: Career, own: Seat, match: Match) -> None:
    career.ended += 1
    if own.result == Result.ABORTED:
        return
    _tally(career, own.result)
    career.left += bool(own.left_why)
    if known_origin(match.origin).counts_basras:
        career.basras += own.basras or 0
        career.rounds += own.rounds or 0
    career.streak = career.streak + 1 if own.result == Result.WIN else 0
    career.best_streak = max(career.best_streak, career.streak)


def _meetings(own: Seat, seats: Sequence[Seat], match: Match) -> Iterator[tuple[Rival, str]]:
    if own.result == Result.ABORTED:
        return
    # Several bots of one level are one opponent: the best placed of them.
    best: dict[tuple[int | None, str], tuple[bool, int]] = {}
    for seat in seats:
        if seat is not own and not (match.teams and seat.index % 2 == own.index % 2):
            who = (seat.user_id, seat.bot)
            best[who] = min(_finish(seat), best.get(who, _finish(seat)))
    is_public = match.listed or (match.rated and match.public_if_rated)
    for who, theirs in best.items():
        result = Result.WIN if _finish(own) < theirs else Result.LOSS if _finish(own) > theirs else Result.DRAW
        for public in (False, True) if is_public else (False,):
            yield Rival(own.user_id, *who, public), result


def _finish(seat: Seat) -> tuple[bool, int]:
    """Lower is better. Whoever left is behind everyone who stayed."""
    return bool(seat.left_why), seat.place or 0
