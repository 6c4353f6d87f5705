from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature, Rows, Stored, signed_in, signed_out

from . import hub, insights
from .lessons import progress
from .lessons import views as lessons
from .models import FinishedLesson, FirstTry, RevisitedMistake, Solver
from .puzzles import own
from .puzzles import views as puzzles

FEATURE = Feature(
    routes=[
        path("learn/", hub.hub, name="learn"),
        path("learn/insights/", insights.insights, name="insights"),
        path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
        path("learn/<slug:slug>/<int:number>/", lessons.lesson, name="lesson"),
        path("puzzles/", puzzles.next_puzzle, name="puzzles"),
        path("puzzles/daily/", puzzles.daily_puzzle, name="daily_puzzle"),
        path("puzzles/mine/", own.next_mistake, name="own_puzzles"),
        path("puzzles/mine/<slug:code>/<int:ply>/", own.mistake, name="own_puzzle"),
        path("puzzles/<slug:code>/", puzzles.puzzle, name="puzzle"),
    ],
    hooks=[signed_in.calls(progress.keep_with_account), signed_out.calls(progress.forget_cookie)],
    parts={
        "header.tabs": "learn/parts.html#tab",
        "home.links": "learn/parts.html#home",
        "about.links": "learn/parts.html#about",
        "profile.head": "learn/parts.html#insights-styles",
        "level.inside": "learn/parts.html#insights",
        "level.below": "learn/parts.html#habit",
        "table.invited": "learn/parts.html#invited",
        "review.mistakes": "learn/parts.html#mistakes",
        "robots.rules": "learn/robots.txt",
    },
    public_pages={
        "learn": _(
            "Learn the card game Basra in short lessons, from the first capture to the komi, and practise on puzzles."
        ),
    },
    tabs={"learn": "learn", "rules": "learn"},
    stores=[
        Stored(
            _(
                "The site keeps the lessons you have finished, your puzzle rating, how your first try at each puzzle"
                " went, and which of your own mistakes you have gone over. Only you see these, and they go when you"
                " delete your account."
            ),
            [
                Rows(FinishedLesson, "user", "lessons", "lesson"),
                Rows(Solver, "user", "puzzle_rating", "rating tries solved"),
                Rows(FirstTry, "user", "puzzles", "puzzle solved"),
                Rows(RevisitedMistake, "user", "mistakes_gone_over", "match__code ply"),
            ],
        )
    ],
    cookies={progress.COOKIE: _("Remembers which lessons you have finished.")},
)
