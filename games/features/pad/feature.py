from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature

from . import sending, views

FEATURE = Feature(
    needs=["notices", "social", "clubs", "tournaments"],
    routes=[
        path("pad/", views.pad, name="pad"),
        path("pad/setup/", views.setup),
        path("pad/send/", sending.send),
    ],
    offline_pages=["pad"],
    parts={
        "page.head": "pad/parts.html#head",
        "offline.links": "pad/parts.html#offline",
        "social.panels": "pad/parts.html#friends",
        "clubs.buttons": "pad/parts.html#club",
        "tournaments.pairing": "pad/parts.html#pairing",
        "upload.help": "pad/parts.html#upload",
    },
    tabs={"pad": "friends"},
    browser_storage={
        "basra:pad": _("Keeps the names and rounds on your score pads."),
        "basra:pad-places": _(
            "Keeps the rules and players of each club or pairing whose score pad you have opened, until you sign out."
        ),
        "basra:pad-results": _(
            "Keeps the results that a score pad sends, and which account sends them. One that has not arrived stays"
            " after you sign out."
        ),
    },
)
