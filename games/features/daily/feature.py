from django.urls import path, register_converter
from django.utils.translation import gettext_lazy as _

from basra_site.web.costly import costly
from basra_site.web.queues import Queue, is_post, served_by
from games.extension import Feature, Job, Rows, Stored, match_ended, page_context, seat_handed_over

from . import audit, jobs, origins, playing, streaks
from .models import Attempt, Score, Streak
from .views import board, day, home
from .views.converters import DateConverter

register_converter(DateConverter, "date")

# A crowd starts together. More threads would pass SQLite's write lock among them, and starve moves.
STARTS = Queue("starts of boards", 1, 1000, 16)

FEATURE = Feature(
    routes=[
        path("daily/", served_by(STARTS, is_post)(day.daily), name="daily"),
        path("daily/<date:day>/", costly(day.past_day), name="daily_day"),
        path("daily/<date:day>/<int:number>/", costly(board.board_page), name="daily_board"),
        path("daily/<date:day>/<int:number>/practise/", board.practise, name="daily_practise"),
        path("m/<slug:code>/board/", board.board_of_match, name="daily_of_match"),
    ],
    jobs=[Job(1, jobs.play_bot_rounds), Job(20, jobs.turn_the_day)],
    origins=[origins.DAILY, origins.PRACTICE, origins.LATE],
    audits=[audit.audit],
    rebuilds=[audit.rebuild],
    hooks=[
        match_ended.calls(playing.note_result),
        seat_handed_over.calls(playing.keep_practice),
        page_context.calls(home.context),
    ],
    parts={
        "compete.tabs": "daily/parts.html#tab",
        "home.head": "css/daily/home.css",
        "home.today": "daily/on_home.html",
        "profile.tags": "daily/parts.html#streak",
        "robots.rules": "daily/robots.txt",
    },
    public_pages={
        "daily": _("Three short games with the same cards for everyone. See who plays them best."),
    },
    tabs={"daily": "compete"},
    profile_facts={"daily_streak": streaks.ON_PROFILE},
    stores=[
        Stored(
            _(
                "Your results, scores and streak in the daily deal are kept. Anyone sees your scores and your streak."
                " If yours is a board's best result, those who may open that board see your moves."
            ),
            [
                Rows(Attempt, "user", "daily_boards", "board__day board__number practice result", kept=True),
                Rows(Score, "user", "daily_scores", "day value", kept=True),
                Rows(Streak, "user", "daily_streak", "length last_day"),
            ],
        )
    ],
)
