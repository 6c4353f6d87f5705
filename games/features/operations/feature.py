from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature, Job, Rows, Stored, account_deleted, matches_voided, page_context, zone_changed

from . import announcements, days, views
from .models import Announcement, Day

FEATURE = Feature(
    title=_("Running the site"),
    routes=[path("announcement/close/", views.close_announcement, name="close_announcement")],
    jobs=[Job(5, announcements.refresh), Job(3600, days.store_ended_days, is_slow=True)],
    audits=[days.audit],
    rebuilds=[days.rebuild],
    hooks=[
        page_context.calls(announcements.context),
        account_deleted.calls(announcements.refresh_after_deletion),
        zone_changed.calls(days.recount_days),
        matches_voided.calls(days.take_out),
    ],
    parts={"page.head": "operations/parts.html#styles", "page.top": "operations/parts.html#banner"},
    stores=[
        Stored(_("The numbers of players, sign-ups and matches are kept for each day, with no names."), [Rows(Day)]),
        Stored(
            _("The operator's announcements are kept until the operator deletes them."),
            [Rows(Announcement, mentions="arabic english")],
        ),
    ],
    cookies={announcements.COOKIE: _("Remembers the last announcement that you closed.")},
)
