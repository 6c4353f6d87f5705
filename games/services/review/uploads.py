"""Records that players bring for review."""

from django.db import transaction
from django.utils import timezone

from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Upload

from .outlines import outline_upload

# A player's older uploads make way for newer ones.
MOST_KEPT = 50


def keep(user_id: int, source: bytes | str) -> Upload:
    """Check a record and store it, or raise the engine's error. The same record again keeps its address."""
    record = read_record(source)
    replayed = replay(record)
    text = record.as_json()
    own = Upload.objects.filter(user=user_id)
    with transaction.atomic():
        upload = own.filter(record=text).first() or Upload(
            user_id=user_id, record=text, players=list(record.players or ()), preset=record.rules.preset.name
        )
        upload.uploaded_at = timezone.now()
        upload.save()
        own.filter(pk__in=list(own.order_by("-uploaded_at", "-pk").values_list("pk", flat=True)[MOST_KEPT:])).delete()
    outline_upload(upload, replayed)
    return upload


def remove(user_id: int, code: str) -> None:
    Upload.objects.filter(user=user_id, code=code).delete()
