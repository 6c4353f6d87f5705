from django.conf import settings
from django.db import models


class FirstWin(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    won_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.won_at.isoformat()
