from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature

from .views import pad

FEATURE = Feature(
    needs=["social", "clubs", "tournaments"],
    routes=[path("pad/", pad, name="pad")],
    parts={
        "social.panels": "pad/parts.html#friends",
        "clubs.buttons": "pad/parts.html#club",
        "tournaments.pairing": "pad/parts.html#pairing",
        "upload.help": "pad/parts.html#upload",
    },
    tabs={"pad": "friends"},
    browser_storage={"basra:pad": _("Keeps the names and rounds on your score pads.")},
)
