from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from games.extension import (
    Feature,
    Job,
    Rows,
    Stored,
    account_deleted,
    account_edited,
    closed_for_now,
    inactive_sign_in,
    matches_voided,
    name_wanted,
    page_requested,
    signed_up,
)

from . import account_changes, banned, redoing, sanctions, telling, words
from .desk import acting, player, queue, record, search, voiding
from .models import Case, Entry, Message, Report, Sanction
from .views import new_name, reporting
from .voiding import tell_players

desk = [
    path("", queue.queue, name="queue"),
    path("search/", search.search, name="search"),
    path("record/", record.record, name="record"),
    path("sanctions/", record.sanctions, name="sanctions"),
    path("players/<int:pk>/", player.player_page, name="player"),
    path("players/<int:pk>/close/", acting.close_items, name="close"),
    path("players/<int:pk>/void/", voiding.void_all, name="void_all"),
    path("players/<int:pk>/<slug:kind>/", acting.sanction, name="sanction"),
    path("players/<int:pk>/<slug:kind>/lift/", acting.lift_sanction, name="lift"),
    path("matches/<slug:code>/void/", voiding.void_one, name="void"),
]

FEATURE = Feature(
    title=_("Moderation"),
    routes=[
        path("u/<str:username>/report/", reporting.report_player, name="report"),
        path("m/<slug:code>/report/", reporting.report_at_table, name="report_at_table"),
        path("accounts/name/", new_name.new_name, name="new_name"),
        path("admin/desk/", include((desk, "desk"))),
    ],
    jobs=[Job(10, sanctions.end_lapsed), Job(10, telling.deliver_stored)],
    after_restore={Entry: redoing.redo},
    hooks=[
        account_deleted.calls(account_changes.erase_closed_cases),
        account_edited.calls(account_changes.record_edit),
        matches_voided.calls(tell_players),
        signed_up.calls(account_changes.guest_chose_a_name),
        inactive_sign_in.calls(banned.explain_ban),
        page_requested.calls(banned.ban_page),
        name_wanted.calls(words.refuse_listed_words),
        closed_for_now.calls(sanctions.banned_for_now),
    ],
    parts={
        "page.messages": "moderation/parts.html#messages",
        "profile.head": "css/moderation/profile.css",
        "profile.corner": "moderation/parts.html#profile",
        "table.actions": "moderation/parts.html#table",
        "review.actions": "moderation/parts.html#review",
        "settings.top": "moderation/in_force.html",
        "contact.help": "moderation/parts.html#contact",
        "privacy.seen": "moderation/parts.html#seen",
        "privacy.leaving": "moderation/parts.html#leaving",
        "admin.head": "css/moderation/desk.css",
        "admin.index": "moderation/desk/in_admin.html#index",
        "admin.user": "moderation/desk/in_admin.html#user",
        "admin.match": "moderation/desk/in_admin.html#match",
    },
    stores=[
        Stored(
            _(
                "A report holds who sent it, the name of the player reported, the reason, what was written and the"
                " match. It is kept after it has been dealt with. The player is not told who reported them."
            ),
            [
                Rows(
                    Report,
                    "reporter",
                    "reports_sent",
                    "name reason text match__code created_at closed_at",
                    kept=True,
                    blanked={"reporter": None, "text": ""},
                ),
                Rows(Report, "player", kept=True, blanked={"name": "", "text": ""}),
            ],
            is_for_fair_play=True,
        ),
        Stored(
            _(
                "The site looks through rated matches for signs of cheating. If it finds one, it opens a case that"
                " lists the accounts and matches. A case changes nothing until the operator decides."
            ),
            [Rows(Case, "player", kept=True)],
            is_for_fair_play=True,
        ),
        Stored(
            _(
                "A warning, a removed name, a bar from rated play or a ban is stored with its reason and its end. A"
                " message to you about one, or about your report, is kept until you have seen it."
            ),
            [
                Rows(Message, "user", mentions="reason"),
                Rows(Sanction, "player", "sanctions", "kind reason until removed_name", mentions="reason"),
            ],
            is_for_fair_play=True,
        ),
        Stored(
            _("What an operator does to an account or a match is recorded for good, with who did it, when and why."),
            [
                Rows(Entry, "player", kept=True, blanked={"detail": "", "reason": ""}, mentions="detail reason"),
                Rows(Entry, "operator", kept=True),
            ],
            is_for_fair_play=True,
        ),
    ],
)
