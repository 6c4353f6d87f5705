"""Filing a report, and closing reports and cases."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.engine.errors import N_
from games.extension import RefusedError, lock_user, lock_users

from .models import Action, Case, Entry, Message, News, Report
from .telling import tell


@transaction.atomic
def file_report(reporter: User, player_id: int, reason: str, text: str, match_id: int | None, now: datetime) -> Report:
    if not (player := lock_user(player_id)):
        raise RefusedError(N_("this account has been deleted"))
    if Report.objects.filter(reporter=reporter, player=player, reason=reason, match=match_id, closed_at=None).exists():
        raise RefusedError(N_("you have already reported this, and you will be told when it has been dealt with"))
    return Report.objects.create(
        reporter=reporter,
        player=player,
        name=player.display_name,
        reason=reason,
        text=text,
        match_id=match_id,
        created_at=now,
    )


@transaction.atomic
def close(
    operator: User, player: User, report_ids: Collection[int], case_ids: Collection[int], upheld: bool, now: datetime
) -> int:
    """Close those of these reports and cases that are the player's and still open, and tell the reporters."""
    wanted = Report.objects.filter(player=player, pk__in=report_ids, closed_at=None)
    lock_users({player.pk, *wanted.exclude(reporter=None).values_list("reporter", flat=True)})
    news = News.REPORT_UPHELD if upheld else News.REPORT_DISMISSED
    # One message for each reporter, however many reports they sent.
    reports = {one.reporter_id: one for one in wanted if one.reporter_id}
    tell([Message(user_id=reporter_id, news=news, report=one) for reporter_id, one in reports.items()])
    closed = wanted.update(closed_at=now)
    closed += Case.objects.filter(player=player, pk__in=case_ids, closed_at=None).update(closed_at=now)
    if closed:
        action = Action.UPHELD if upheld else Action.DISMISSED
        Entry.objects.create(operator=operator, action=action, player=player, count=closed, created_at=now)
    return closed
