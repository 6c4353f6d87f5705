"""Starting a board, and noting its result."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.engine.errors import N_
from games.extension import HandOver, MatchEnd, NotAllowedError, Options, Origin, check_may_open, lock_users, open_match
from games.models import EndReason, Match, Seat, Status

from . import days, streaks
from .models import BOARDS, OPPONENT, Attempt, Board
from .origins import DAILY, LATE, PRACTICE
from .scores import scored


def _deal(board: Board, user: User, origin: Origin, now: datetime) -> Match:
    check_may_open(user)
    seats = [Seat(index=board.seat, user=user), Seat(index=1 - board.seat, bot=OPPONENT)]
    table = open_match(origin, Options(board.day.rules, pace=0, listed=False), seats, now, secret=board.secret)
    if not board.awaits_bots and not board.bot_rounds.exists():
        Board.objects.filter(pk=board.pk).update(awaits_bots=True)
    return Attempt.objects.create(match_id=table.id, board=board, user=user, practice=origin is PRACTICE).match


@transaction.atomic
def next_table(user: User, now: datetime) -> Match | None:
    """The player's unfinished board of today, or else the next. None if they have played them all."""
    # So that two taps queue, and the second finds the first one's table.
    lock_users([user.pk])
    day = days.today(now)
    own = {one.board_id: one.match for one in Attempt.objects.filter(board__day=day, user=user).select_related("match")}
    for board in day.boards.order_by("number"):
        if board.pk not in own:
            return _deal(board, user, DAILY, now)
        if not own[board.pk].has_ended:
            return own[board.pk]
    return None


@transaction.atomic
def practise(board: Board, user: User, now: datetime) -> Match:
    if not board.day.has_ended(now):
        raise NotAllowedError(N_("a board can be played for practice once its day is over"))
    # So that two taps queue, and the second finds the first one's table.
    lock_users([user.pk])
    unfinished = board.attempts.filter(user=user, practice=True, match__status=Status.PLAYING).first()
    return unfinished.match if unfinished else _deal(board, user, PRACTICE, now)


def note_result(end: MatchEnd) -> None:
    if end.table.info.origin not in (DAILY.name, PRACTICE.name) or end.reason != EndReason.PLAYED:
        return
    attempt = Attempt.objects.select_related("board__day").get(match=end.table.id)
    day, seat = attempt.board.day_id, attempt.board.seat
    if attempt.practice or not attempt.board.day.has_ended(end.now):
        attempt.result = (end.seats[seat].points or 0) - (end.seats[1 - seat].points or 0)
        attempt.save()
        finished = scored().filter(board__day=day, board__day__void=False, user=attempt.user_id)
        if not attempt.practice and finished.count() == len(BOARDS):
            streaks.extend(attempt.user_id, day)
    else:
        Match.objects.filter(pk=end.table.id).update(origin=LATE.name)


def keep_practice(hand_over: HandOver) -> None:
    Attempt.objects.filter(match=hand_over.match_id).update(user=hand_over.user)
