from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import (
    Feature,
    Rows,
    Stored,
    clock_set_back,
    match_ended,
    matches_voided,
    move_back,
    outage_ended,
    resigned,
    seek_starting,
)

from . import gate, offences, strikes, views
from .models import Quitter

FEATURE = Feature(
    routes=[path("play/quick/wait/", views.notice, name="quitter_notice")],
    hooks=[
        clock_set_back.calls(move_back(Quitter, "kept_out_until")),
        seek_starting.calls(gate.check_seek),
        resigned.calls(offences.judge_resignation),
        match_ended.calls(offences.judge_absences),
        matches_voided.calls(strikes.take_back),
        outage_ended.calls(offences.note_outage),
    ],
    parts={"table.resign": "quitters/on_resigning.html"},
    stores=[
        Stored(
            _(
                "If you abandon a match with strangers or do not turn up for one, the site stores how often you have"
                " done so lately, how and when you did, and any wait before your next quick match. That goes when"
                " you delete your account."
            ),
            [Rows(Quitter, "user", "abandoned", "strikes offence struck_at kept_out_until history")],
            is_for_fair_play=True,
        )
    ],
)
