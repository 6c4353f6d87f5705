"""A day's boards and standings."""

from datetime import date, timedelta
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from basra_site.web.dates import ONE_DAY, end_of, next_month, site_date, week_of
from games.extension import for_accounts, narrowing, why_no_search, workers
from games.features.daily import days, playing, scores, streaks
from games.features.daily.models import BOARDS, Attempt, Board, Day

SQUARES = 10


class Card(NamedTuple):
    board: Board
    attempt: Attempt | None
    percentage: float | None

    @property
    def squares(self) -> str:
        filled = round(SQUARES * (self.percentage or 0) / 100)
        return "🟩" * filled + "⬜" * (SQUARES - filled)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    return _play(request) if request.method == "POST" else _page(request, days.today(timezone.now()))


@for_accounts
def _play(request: HttpRequest, user: User) -> HttpResponse:
    return redirect(playing.next_table(user, timezone.now()) or "daily")


@require_safe
@never_cache
def past_day(request: HttpRequest, day: date) -> HttpResponse:
    if day == days.today(timezone.now()).date:
        return redirect("daily")
    found = get_object_or_404(Day, date=day)
    if not found.has_ended():
        raise Http404
    return _page(request, found)


def _cards(day: Day, user_id: int | None) -> list[Card]:
    boards = list(day.boards.order_by("number"))
    own = {one.board_id: one for one in Attempt.objects.filter(board__in=boards, user=user_id or 0, practice=False)}
    results = {pk: one.result for pk, one in own.items() if one.result is not None}
    fields = scores.fields_of(boards) if results else {}
    return [
        Card(
            board,
            own.get(board.pk),
            scores.percentage(fields[board.pk], results[board.pk]) if board.pk in results else None,
        )
        for board in boards
    ]


def _span(day: date, period: str) -> tuple[date, date]:
    if period == "week":
        monday = week_of(day)
        return monday, monday + timedelta(days=6)
    if period == "month":
        first = day.replace(day=1)
        return first, next_month(first) - ONE_DAY
    return day, day


def _page(request: HttpRequest, day: Day) -> HttpResponse:
    user_id, among, period = request.user.pk, narrowing(request), request.GET.get("period", "")
    cards = _cards(day, user_id)
    finished = [card for card in cards if card.percentage is not None]
    score = sum(card.percentage or 0 for card in finished) / len(BOARDS)
    heading = gettext("Basra, the daily deal of %(date)s") % {"date": day.date.isoformat()}
    context = {
        "day": day,
        "is_today": not day.has_ended(),
        "ends_at": end_of(day.date),
        "day_before": Day.objects.filter(date__lt=day.date).order_by("-date").first(),
        "why_no_bot": why_no_search(),
        "has_bot": not workers.core.is_lacking,
        "cards": cards,
        "finished": len(finished),
        "score": score,
        "to_share": "\n".join(
            [heading, *(f"{card.squares} {card.percentage:.0f}%" for card in finished), f"= {score:.0f}%"]
        ),
        "streak": streaks.streak_of(user_id, site_date()) if user_id else 0,
        "among": among,
        "period": period if period in ("week", "month") else "",
        "standings": scores.standings(*_span(day.date, period), user_id, among.members()),
    }
    return render(request, "daily/day.html", context)
