from django.db.models import OuterRef, Subquery
from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature, Rows, Stored, match_ended

from . import wins
from .models import FirstWin

FEATURE = Feature(
    routes=[path("firsts/", wins.latest, name="firsts")],
    hooks=[match_ended.calls(wins.note_winners)],
    parts={"profile.tags": "firsts/tag.html"},
    profile_facts={"first_win": Subquery(FirstWin.objects.filter(user=OuterRef("pk")).values("won_at"))},
    stores=[Stored(_("The site keeps the day of your first win."), [Rows(FirstWin, "user", "first_win", "won_at")])],
)
