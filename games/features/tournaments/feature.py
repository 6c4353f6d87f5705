from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from basra_site.web.middleware import wants_fragment
from basra_site.web.queues import COSTLY, WATCHED, served_by
from games.extension import (
    Feature,
    Job,
    Rows,
    Stored,
    access_changed,
    account_closed,
    account_deleted,
    account_reopened,
    clock_set_back,
    match_ended,
    matches_voided,
    move_back,
    outage_ended,
    signed_in,
)
from games.features.clubs.membership import someone_joined, someone_left
from games.features.notices.kinds import declare

from . import (
    account_changes,
    audit,
    cup,
    entries,
    jobs,
    notices,
    reminders,
    schedule,
    signing_up,
    sockets,
    store,
    tables,
    trophies,
    typed_names,
    voided,
)
from .models import Entrant, Game, Pairing, Tournament
from .views import actions, downloads, entrants, pages, start_time
from .views.evening import evening_cup, or_next_cup

costly, watched = served_by(COSTLY), served_by(WATCHED, wants_fragment)

tournament = [
    path("", watched(costly(or_next_cup(pages.tournament_page))), name="tournament"),
    path("screen/", or_next_cup(pages.tournament_page), {"on_screen": True}, name="tournament_screen"),
    path("qr.svg", pages.qr_code),
    path("results.json", costly(downloads.results_json)),
    path("standings.csv", costly(downloads.standings_csv), name="standings_csv"),
    path("join/", or_next_cup(actions.join), name="tournament_join"),
    path("withdraw/", or_next_cup(actions.withdraw), name="tournament_withdraw"),
    path("start/", actions.start, name="tournament_start"),
    path("time/", start_time.start_time, name="tournament_time"),
    path("calendar.ics", start_time.calendar_file, name="tournament_calendar"),
    path("cancel/", actions.cancel, name="tournament_cancel"),
    path("entrants/", costly(entrants.entrants_page), name="entrants"),
    path("pairings/<int:number>/", actions.pairing_result, name="pairing"),
]

FEATURE = Feature(
    title=_("Tournaments"),
    needs=["notices", "clubs"],
    routes=[
        path("tournaments/", pages.tournament_list, name="tournaments"),
        path("tournaments/new/", actions.new_tournament, name="new_tournament"),
        path("cup/", evening_cup, name="evening_cup"),
        path("t/<slug:code>/", include(tournament)),
        path("m/<slug:code>/tournament/", pages.tournament_of_match, name="tournament_of_match"),
        path("m/<slug:code>/tournament/next/", pages.next_table, name="next_tournament_table"),
    ],
    sockets=[path("ws/t/<slug:tournament>/", sockets.TournamentSocket.as_asgi())],
    jobs=[
        Job(0.5, jobs.move_all_on),
        Job(1, schedule.keep_time),
        Job(1, cup.keep_going),
        Job(1, sockets.refresh_pages),
        Job(sockets.CATCH_UP_SECONDS, sockets.catch_up),
        Job(600, account_changes.catch_up, is_slow=True),
        Job(3600, notices.catch_up, is_slow=True),
    ],
    origins=[tables.IN_TOURNAMENT, tables.BETWEEN_REGULARS],
    audits=[audit.audit_all],
    hooks=[
        match_ended.calls(tables.note_result),
        matches_voided.calls(voided.mark_due),
        signed_in.calls(signing_up.join_as_wished),
        declare(*notices.KINDS, *reminders.KINDS),
        store.tournament_saved.calls(reminders.follow),
        store.tournament_saved.calls(notices.follow),
        store.removing.calls(notices.tell_the_removed),
        typed_names.name_claimed.calls(notices.tell_of_claim),
        store.letting_back.calls(notices.tell_the_let_back),
        matches_voided.calls(notices.tell_of_void),
        clock_set_back.calls(move_back(Tournament, "due_at", "next_round_at")),
    ],
    # These lock tournaments or matches, which come before what their senders hold.
    after_commit=[
        account_closed.calls(account_changes.go_on_without),
        account_closed.calls(account_changes.follow_ban),
        account_reopened.calls(account_changes.follow_ban),
        account_deleted.calls(account_changes.redraw_without),
        access_changed.calls(entries.withdraw_blocked_invitations),
        someone_joined.calls(typed_names.follow_joining),
        someone_left.calls(account_changes.look_at_club),
        matches_voided.calls(voided.move_on),
        outage_ended.calls(tables.renew_grace),
    ],
    parts={
        "compete.tabs": "tournaments/parts.html#tab",
        "home.head": "css/tournaments/cup.css",
        "home.today": "tournaments/cup.html",
        "result.end": "tournaments/on_result.jinja",
        "profile.honours": "tournaments/parts.html#trophies",
        "clubs.panels": "tournaments/of_club.html",
        "delete.warnings": "tournaments/parts.html#deleting",
    },
    slots=["tournaments.pairing"],
    tabs={"tournaments": "compete", "tournament": "compete"},
    profile_facts={"has_trophies": trophies.HAS_ANY},
    stores=[
        Stored(
            _(
                "A tournament keeps its organiser, its entrants and its results for good. The first three places are"
                " shown on profiles, unless it was in a private club. Anyone can find the evening cup, and a tournament"
                " that its organiser lists."
            ),
            [
                Rows(
                    Tournament,
                    "organiser",
                    "tournaments_organised",
                    "code name format status created_at starts_at listed",
                    kept=True,
                ),
                Rows(
                    Entrant, "user", "tournaments", "tournament__name withdrawn removed disqualified place", kept=True
                ),
                Rows(
                    Entrant,
                    "partner",
                    "tournaments_as_partner",
                    "tournament__name withdrawn removed disqualified place",
                    kept=True,
                ),
                Rows(Pairing),
                Rows(Game),
            ],
        )
    ],
)
