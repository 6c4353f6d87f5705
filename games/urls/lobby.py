from django.urls import path

from games.views.home.page import home
from games.views.lobby import new_table, next_table, play, quick_match, search, your_game
from games.views.regulars.page import regulars

urlpatterns = [
    path("", home, name="lobby"),
    path("play/", play.play, name="play"),
    path("play/back/", play.way_back, name="play_back"),
    path("play/offer/", search.answer, name="answer_offer"),
    path("play/search/", search.switch, name="switch_search"),
    path("play/game/", your_game.choose_game, name="choose_game"),
    path("play/new/", new_table.new_table, name="new_table"),
    path("play/next/", next_table.next_table, name="next_table"),
    path("play/quick/", quick_match.quick_match, name="quick_match"),
    path("play/quick/stop/", quick_match.stop_seeking, name="stop_seeking"),
    path("regulars/", regulars, name="regulars"),
]
