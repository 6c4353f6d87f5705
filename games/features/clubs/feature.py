from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature, Job, Rows, Stored, account_closed, account_deleted, circles_of, match_ended
from games.features.notices.kinds import declare

from . import membership, notices, online_results, tables
from .models import Club, ClubMatch, Invitee, Line, Member, Namesake, Result, Sheet
from .views import members, page, playing

club = [
    path("", page.club_page, name="club"),
    path("qr.svg", page.qr_code),
    path("join/", members.join, name="club_join"),
    path("leave/", members.leave, name="club_leave"),
    path("members/", members.members, name="club_members"),
    path("names/", members.typed_names, name="club_names"),
    path("settings/", members.club_settings, name="club_settings"),
    path("rules/", playing.usual_rules, name="club_rules"),
    path("play/", playing.new_table, name="club_table"),
    path("set-table/", playing.set_table, name="club_set_table"),
    path("results/", playing.type_in, name="club_type_in"),
    path("results/<int:result>/", playing.judge_result, name="club_result"),
]

FEATURE = Feature(
    title=_("Clubs"),
    needs=["notices", "social"],
    routes=[path("clubs/new/", members.new_club, name="new_club"), path("c/<slug:code>/", include(club))],
    origins=[tables.AT_CLUB, tables.SET_BY_ORGANISER, tables.REMATCH_AT_CLUB],
    audits=[online_results.audit],
    jobs=[Job(3600, notices.catch_up, is_slow=True)],
    hooks=[
        declare(*notices.KINDS),
        membership.club_changed.calls(notices.follow),
        membership.role_changed.calls(notices.tell_of_role),
        membership.someone_joined.calls(notices.tell_of_known_name),
        match_ended.calls(online_results.count_online_match),
        account_closed.calls(membership.hand_over_clubs),
        account_deleted.calls(membership.hand_over_clubs),
        circles_of.calls(membership.circles),
    ],
    parts={
        "social.panels": "clubs/on_friends.html",
        "delete.warnings": "clubs/on_deleting.html",
        "table.head": "css/clubs/table.css",
        "table.waiting": "clubs/at_table.html",
    },
    slots=["clubs.buttons", "clubs.panels"],
    tabs={"club": "friends"},
    stores=[
        Stored(
            _(
                "A club keeps its members, who has asked to join, been removed or been invited to its tables, and its"
                " results with the names typed in them. Anyone with its link sees its page, unless it is private."
                " Deleting your account ends your membership, and shows you in its results as “Former player”."
            ),
            [
                Rows(Member, "user", "clubs", "club__name role"),
                Rows(Line, "user", "club_results", "result__club__name result__played_at side points", kept=True),
                Rows(Namesake, "user", "clubs_where_a_namesake_plays", "club__name"),
                Rows(Result, "typed_by", kept=True),
                Rows(Invitee, "user"),
                Rows(Invitee, "host"),
                Rows(Club),
                Rows(ClubMatch),
                Rows(Sheet),
            ],
        )
    ],
)
