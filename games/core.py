"""The core's own declaration, in the form that features use."""

from django.urls import path
from django.utils.translation import gettext_lazy as _

from accounts import deletion, preferences, sessions
from accounts.hooks import motion_changed, signed_in, signed_out, signed_up
from games import erasing, stores, urls
from games.feature import Feature, Job
from games.live import analyst, review_socket, stale_pages, ticker
from games.live.attendance import CHECK_SESSIONS_SECONDS, attendance
from games.live.gate import CHECK_ACCESS_SECONDS, gate
from games.live.lobby import BATCH_SECONDS, TURNS_SECONDS, LobbySocket, lobby
from games.live.review_socket import ReviewSocket
from games.live.rooms import CATCH_UP_SECONDS, rooms
from games.live.searches import KEEP_GOING_SECONDS, searches
from games.live.table_socket import TableSocket
from games.models import Analysis, Offer, Seek
from games.services import account_changes, guests
from games.services.audit import levels
from games.services.clocks import abandoned, outages, time_zone
from games.services.clocks.set_back import clock_set_back, move_back
from games.services.lobby import offers, quick_match, rematch
from games.services.matches import access, highlights, one_clock, unused_tables, waits
from games.services.matches.ending import match_ended
from games.services.matches.origins import TABLE
from games.services.ratings import careers, first_wins, months, updates
from games.services.regulars import absence
from games.services.review import backfill, keeping_evidence, queue, uploads
from games.services.review.evidence import match_graded
from games.views.common import your_game
from games.views.table import entering

CORE = Feature(
    routes=urls.urlpatterns,
    sockets=[
        path("ws/m/<slug:code>/", TableSocket.as_asgi()),
        path("ws/lobby/", LobbySocket.as_asgi()),
        path("ws/analysis/m/<slug:code>/", ReviewSocket.as_asgi()),
        path("ws/analysis/records/<slug:upload>/", ReviewSocket.as_asgi()),
    ],
    jobs=[
        Job(0, ticker.ticker.step),
        Job(outages.BEAT.total_seconds(), ticker.ticker.keep_beating),
        Job(1, attendance.retry_unsaved),
        Job(CHECK_SESSIONS_SECONDS, attendance.check_sessions),
        Job(CHECK_ACCESS_SECONDS, gate.check_all),
        Job(access.SWEEP_SECONDS, access.sweep_waiting_tables, is_slow=True),
        Job(1, rooms.send_heartbeats),
        Job(1, rooms.check_lines),
        Job(1, stale_pages.reload_those_left_behind),
        Job(CATCH_UP_SECONDS, rooms.catch_up),
        Job(BATCH_SECONDS, lobby.send_batch),
        Job(TURNS_SECONDS, lobby.follow_turns),
        Job(1, analyst.work),
        Job(backfill.STEP_SECONDS, backfill.queue_older_matches, is_slow=True, only_if=backfill.may_have_work),
        Job(highlights.STEP_SECONDS, highlights.replay_older_matches, is_slow=True, only_if=highlights.any_to_replay),
        Job(first_wins.STEP_SECONDS, first_wins.date_older_wins, is_slow=True, only_if=first_wins.any_undated),
        Job(review_socket.CHECK_SECONDS, review_socket.check_all),
        Job(1, one_clock.wake_tables),
        Job(1, waits.resume_for_the_free),
        Job(60, waits.call_off_overdue),
        Job(2, quick_match.leave_stalled_tables),
        Job(60, quick_match.forget_stale_seeks),
        Job(KEEP_GOING_SECONDS, searches.keep_going),
        Job(1, offers.advance),
        Job(300, offers.forget_old_offers),
        Job(300, abandoned.end_abandoned_matches),
        Job(60, absence.follow_absences),
        Job(300, guests.clear_guests, is_slow=True),
        Job(3600, sessions.clear_expired, is_slow=True),
        Job(6 * 3600, unused_tables.clear_unused_tables, is_slow=True),
        Job(3600, erasing.finish_earlier_deletions, is_slow=True),
        Job(300, months.close_next_month, is_slow=True),
    ],
    origins=[TABLE, quick_match.QUICK_MATCH, rematch.REMATCH],
    audits=[levels.audit_levels],
    rebuilds=[levels.rebuild_levels],
    # Every transaction locks matches, then ratings, then careers, and then features' rows, so that two of them queue
    # instead of deadlocking. Subscribers run in the order listed.
    hooks=[
        match_ended.calls(updates.rate_ended_match),
        match_ended.calls(careers.count_ended_match),
        match_ended.calls(quick_match.note_who_stayed),
        match_ended.calls(queue.queue_ended_match),
        match_graded.calls(keeping_evidence.store),
        access.access_changed.calls(rematch.redraw_offers),
        deletion.about_to_be_deleted.calls(account_changes.lock_matches),
        deletion.account_deleted.calls(account_changes.leave_for_good),
        deletion.account_deleted.calls(account_changes.hide_or_show_ratings),
        deletion.account_deleted.calls(uploads.stop_analyses_of),
        deletion.erasing.calls(erasing.erase),
        time_zone.zone_changed.calls(lambda change: months.recount_months(*change)),
        clock_set_back.calls(move_back(Seek, "started_at", "seen_at")),
        clock_set_back.calls(move_back(Offer, "expires_at", "closed_at")),
        clock_set_back.calls(move_back(Analysis, "due_at", "open_until")),
        motion_changed.calls(account_changes.follow_motion),
        signed_in.calls(entering.take_seats),
        signed_in.calls(preferences.forget_visitor),
        signed_out.calls(preferences.forget_visitor),
        signed_up.calls(your_game.carry_to_account),
        signed_in.calls(your_game.carry_to_guest),
        signed_in.calls(your_game.forget_visitor),
        signed_out.calls(your_game.forget_visitor),
        signed_out.calls(account_changes.end_sockets),
    ],
    after_commit=[
        match_graded.calls(keeping_evidence.erase_in_match),
        deletion.account_deleted.calls(keeping_evidence.erase_of_player),
    ],
    slots=[
        *("page.head", "page.top", "page.messages", "header.tabs", "header.tools", "compete.tabs"),
        *("home.head", "home.links", "home.today", "home.panels", "search.links"),
        *("profile.head", "profile.tags", "profile.corner", "profile.buttons", "profile.honours", "profile.panels"),
        *("level.inside", "level.below"),
        *("table.head", "table.invited", "table.waiting", "table.links", "table.actions", "table.resign"),
        *("result.end", "review.mistakes", "review.actions", "upload.help"),
        *("settings.top", "settings.panels", "delete.warnings"),
        *("about.links", "contact.help", "privacy.seen", "privacy.leaving", "privacy.browser", "robots.rules"),
        *("admin.head", "admin.index", "admin.user", "admin.match"),
    ],
    public_pages={
        "lobby": _(
            "Play Basra (Bastra), the Egyptian card game, online with friends or against the computer. Free, with"
            " no adverts and nothing to download."
        ),
        "rules": _(
            "The rules of the card game Basra, with examples: capturing, the jack, the komi and scoring, as played"
            " in Egypt, Lebanon, Jordan, Palestine and Yemen."
        ),
        "regulars": _("Play Basra against the computer: nine coffee house regulars, from beginner to expert."),
        "leaderboard": _("The best Basra players on this site, by rating."),
        "about": _(
            "A free site for Basra, the card game of Egypt and the Levant: how it keeps play fair, and who runs it."
        ),
    },
    tabs={"lobby": "play", "regulars": "play", "leaderboard": "compete"},
    stores=stores.STORES,
)
