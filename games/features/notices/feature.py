from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import (
    Feature,
    Job,
    Rows,
    Stored,
    clock_set_back,
    match_ended,
    move_back,
    offer_changed,
    page_context,
    seat_handed_over,
    seats_vacating,
    signed_out,
    socket_admitted,
    socket_told,
    tables_saved,
    timed_out,
)

from . import offline, seekers, sockets, tables, tidying, tracking, views
from .kinds import declare
from .models import Notice, Push, SeekAlert, Subscription
from .push import sending, subscriptions
from .push import views as push

FEATURE = Feature(
    routes=[
        path("inbox/", views.inbox, name="inbox"),
        path("inbox/read/", views.read, name="read_notices"),
        path("inbox/seekers/", views.seek_alerts, name="seek_alerts"),
        path("push/key/", push.key, name="push_key"),
        path("push/subscribe/", push.subscribe, name="push_subscribe"),
        path("push/unsubscribe/", push.unsubscribe, name="push_unsubscribe"),
        path("service-worker.js", offline.service_worker, name="service_worker"),
        path("offline/", offline.page, name="offline"),
    ],
    offline_pages=["offline"],
    sockets=[path("ws/inbox/", sockets.PageSocket.as_asgi())],
    jobs=[
        Job(30, tracking.remind),
        Job(10, tracking.catch_up, is_slow=True),
        Job(seekers.CHECK_SECONDS, seekers.tell_of_seekers),
        Job(0.5, sending.send_what_is_due),
        Job(sockets.CATCH_UP_SECONDS, sockets.catch_up),
        Job(1, sockets.send_heartbeats),
        Job(3600, tidying.clear_old, is_slow=True),
    ],
    hooks=[
        declare(*tables.KINDS, seekers.OFFER, seekers.SEEKER),
        clock_set_back.calls(move_back(SeekAlert, "quiet_until")),
        clock_set_back.calls(move_back(Push, "due_at")),
        clock_set_back.calls(move_back(Subscription, "paused_until")),
        tables_saved.calls(tracking.follow),
        offer_changed.calls(seekers.follow_offer),
        match_ended.calls(tables.tell_of_result),
        timed_out.calls(tables.tell_of_timeout),
        seats_vacating.calls(tables.tell_the_unseated),
        seat_handed_over.calls(tables.hand_over_news),
        socket_admitted.calls(sockets.refresh),
        socket_told.calls(sockets.hear),
        signed_out.calls(lambda visit: subscriptions.unsubscribe(visit.request)),
        page_context.calls(views.context),
    ],
    parts={
        "page.head": "notices/parts.html#head",
        "header.tools": "notices/parts.html#bell",
        "table.waiting": "notices/parts.html#push-offer",
        "table.links": "notices/parts.html#in-menu",
        "search.links": "notices/parts.html#to-seek-alerts",
        "privacy.browser": "notices/parts.html#privacy",
    },
    slots=["offline.links"],
    stores=[
        Stored(
            _(
                "The site keeps the notices that wait for you, and news until you read it, for a year at most."
                " Only you see these, and they go when you delete your account."
            ),
            [Rows(Notice, "user", "notices", "kind match__code created_at"), Rows(Notice, "who", kept=True)],
        ),
        Stored(
            _(
                "If you turn on notifications, the site keeps that browser's push address until you turn them off or"
                " sign out. Each message passes, encrypted, through your browser maker's push service."
            ),
            [Rows(Subscription, "user", "push_addresses", "endpoint"), Rows(Push)],
        ),
        Stored(
            _("If you ask to be told when someone is looking for a match, the site keeps when it may next tell you."),
            [Rows(SeekAlert, "user", "seek_alerts", "quiet_until")],
        ),
    ],
)
