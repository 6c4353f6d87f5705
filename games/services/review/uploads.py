"""Records that players bring for review."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locking import lock_user
from accounts.models import User
from games.engine.errors import N_
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Analysis, Upload
from games.services.refusals import NotAllowedError, RefusedError

from .outlines import outline_upload

MOST_KEPT = 50


def keep(user_id: int, source: bytes | str, on_wrong_result: Callable[[], None] = lambda: None) -> Upload:
    """Check a record and store it, or raise the reason why not. The same record again keeps its address.

    A result that the moves contradict is put right, or the site would hand it on.
    """
    record = read_record(source)
    replayed = replay(record)
    if is_wrong := replayed.contradicts_result:
        record = replace(record, result=replayed.outcome)
    text = record.as_json()
    own = Upload.objects.filter(user=user_id)
    with transaction.atomic():
        if lock_user(user_id) is None:
            raise NotAllowedError(N_("you have been signed out"))
        upload = own.filter(record=text).first() or Upload(
            user_id=user_id, record=text, players=list(record.players or ()), preset=record.rules.preset.name
        )
        if not upload.pk and own.count() >= MOST_KEPT:
            raise RefusedError(
                N_("you have %(most)s records, the most that are kept; remove one first"), most=MOST_KEPT
            )
        upload.uploaded_at = timezone.now()
        upload.save()
    outline_upload(upload, replace(replayed, record=record))
    if is_wrong:
        on_wrong_result()
    return upload


@transaction.atomic
def remove(user_id: int, code: str) -> None:
    found = Upload.objects.filter(user=user_id, code=code)
    _stop_analyses(found)
    found.delete()


def stop_analyses_of(user: User) -> None:
    _stop_analyses(Upload.objects.filter(user=user))


def _stop_analyses(doomed: QuerySet[Upload]) -> None:
    """Otherwise a round that is saved between the steps of their deletion would make it fail."""
    Analysis.objects.filter(upload__in=doomed).update(due_at=None)
