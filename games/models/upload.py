from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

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
