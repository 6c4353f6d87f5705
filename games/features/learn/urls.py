from django.urls import path

from . import hub, insights
from .lessons import views as lessons
from .puzzles import own
from .puzzles import views as puzzles

urlpatterns = [
    path("learn/", hub.hub, name="learn"),
    path("learn/insights/", insights.insights, name="insights"),
    path("learn/<slug:slug>/", lessons.lesson, name="lesson"),
    path("learn/<slug:slug>/<int:number>/", lessons.lesson, name="lesson"),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/daily/", puzzles.daily_puzzle, name="daily_puzzle"),
    path("puzzles/mine/", own.next_mistake, name="own_puzzles"),
    path("puzzles/mine/<slug:code>/<int:ply>/", own.mistake, name="own_puzzle"),
    path("puzzles/<slug:code>/", puzzles.puzzle, name="puzzle"),
]
