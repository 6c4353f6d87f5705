"""A table that seekers are asked about. It is kept for a while after it closes, so that they are not asked again."""

from django.conf import settings
from django.db import models

from .match import Match, Unrated


class Offer(models.Model):
    preset = models.CharField(max_length=20)
    teams = models.BooleanField()
    # How many are asked. The regulars get any other seats.
    people = models.PositiveSmallIntegerField()
    unrated_because = models.CharField(max_length=20, choices=Unrated, blank=True)
    expires_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, db_index=True)
    # Once everyone has accepted.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.preset


class Answer(models.TextChoices):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    MISSED = "missed"
    # They missed one offer too many, which ended their search.
    IDLE = "idle"
    # They stopped looking, closed their page, or began another match.
    LEFT = "left"


class OfferSeat(models.Model):
    offer = models.ForeignKey(Offer, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    index = models.PositiveSmallIntegerField()
    answer = models.CharField(max_length=8, choices=Answer, blank=True)

    def __str__(self) -> str:
        return self.answer
