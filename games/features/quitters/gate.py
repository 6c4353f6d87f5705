"""Stops a new seek to warn its player, or to keep them out."""

from django.urls import reverse

from games.extension import NewSeek, SeekStoppedError

from .models import Quitter
from .strikes import STRIKES_TO_WARN, strikes_left, time_to_wait


def check_seek(seek: NewSeek) -> None:
    # A crowd presses together, so for nearly everyone this is one read by primary key that finds nothing.
    for quitter in Quitter.objects.filter(pk=seek.user.pk, strikes__gte=STRIKES_TO_WARN):
        if time_to_wait(quitter, seek.now):
            raise SeekStoppedError(reverse("quitter_notice"))
        if not quitter.warned and strikes_left(quitter, seek.now) >= STRIKES_TO_WARN:
            Quitter.objects.filter(pk=quitter.pk).update(warned=True)
            raise SeekStoppedError(reverse("quitter_notice"))
