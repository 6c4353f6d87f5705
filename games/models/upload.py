from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from accounts.models import User

from .match import new_code


class Upload(models.Model):
    """A record that a player brought for review. It is no match of this site, and counts for nothing."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    # As the engine writes it, whatever the form it came in.
    record = models.TextField()
    players = models.JSONField(default=list)
    preset = models.CharField(max_length=20)
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("upload_review", args=[self.code])


@receiver(post_save, sender=User)
def _forget_uploads_of_deleted_account(instance: User, **_: Any) -> None:
    """A deleted account keeps its row, so nothing cascades."""
    if instance.deleted_at:
        Upload.objects.filter(user=instance).delete()
