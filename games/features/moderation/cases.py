"""Opens a case when a sign of cheating is found."""

from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User

from .models import Case, Sign


@transaction.atomic
def open_case(player_id: int, sign: str, evidence: dict[str, Any], now: datetime) -> Case | None:
    """The player's open case for this sign, which now holds this evidence.

    None if the account is deleted, or if an operator has closed the case and the evidence has no new match.
    """
    # The lock puts this in order with a deletion, with the desk, and with the same call on another process.
    if not User.objects.select_for_update(no_key=True).filter(pk=player_id, deleted_at=None):
        return None
    case = Case.objects.filter(player=player_id, sign=sign).first()
    case = case or Case(player_id=player_id, sign=Sign(sign), opened_at=now)
    new_matches = set(evidence["matches"]) - set(case.known_matches)
    if case.closed_at:
        if not new_matches:
            return None
        case.opened_at, case.closed_at = now, None
    case.evidence, case.known_matches = evidence, sorted({*case.known_matches, *new_matches})
    case.save()
    return case
