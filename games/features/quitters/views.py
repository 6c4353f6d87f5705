"""`/play/quick/wait/`: the warning, or how long the player must wait, and why."""

from datetime import timedelta
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext, npgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.extension import for_players

from .models import Quitter
from .strikes import STRIKES_TO_WARN, strikes_left, time_to_wait


@require_safe
@never_cache
@for_players
def notice(request: HttpRequest, user: User) -> HttpResponse:
    now, quitter = timezone.now(), Quitter.objects.filter(pk=user.pk).first()
    wait = time_to_wait(quitter, now) if quitter else timedelta()
    context = {
        "quitter": quitter,
        "wait": wait and _in_words(wait),
        "at_risk": quitter and strikes_left(quitter, now) >= STRIKES_TO_WARN,
        # The page redraws itself as each minute of the wait passes.
        "redraw_in": wait.seconds % 60 + 1,
    }
    return render(request, "quitters/notice.html", context)


def _in_words(wait: timedelta) -> str:
    hours, minutes = divmod(ceil(wait / timedelta(minutes=1)), 60)
    words = {
        "hours": npgettext("wait", "%(count)s hour", "%(count)s hours", hours) % {"count": hours},
        "minutes": npgettext("wait", "%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes},
    }
    if hours and minutes:
        return gettext("%(hours)s and %(minutes)s") % words
    return words["hours" if hours else "minutes"]
