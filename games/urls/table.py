from django.urls import include, path

from games.views.lobby import terms
from games.views.table import buttons, invitation, page

table = [
    path("", page.table_page, name="table"),
    path("qr.svg", invitation.qr_code, name="table_qr"),
    path("scores/", page.scores, name="table_scores"),
    path("last-moves/", page.last_moves, name="table_last_moves"),
    path("join/", buttons.join, name="join"),
    path("leave/", buttons.stand_up, name="stand_up"),
    path("bots/", buttons.add_bots, name="add_bots"),
    path("free/", buttons.free_seat, name="free_seat"),
    path("swap/", buttons.swap_seats, name="swap_seats"),
    path("terms/", terms.change_terms, name="change_terms"),
    path("name/", buttons.give_name, name="give_name"),
    path("resign/", buttons.resign, name="resign"),
    path("claim/", buttons.claim_absence, name="claim_absence"),
    path("pause/", buttons.pause, name="pause"),
    path("resume/", buttons.resume, name="resume"),
    path("stand-in/", buttons.stand_in, name="stand_in"),
    path("rematch/", buttons.rematch, name="rematch"),
    path("hint/", buttons.hint, name="hint"),
]

urlpatterns = [path("m/<slug:code>/", include(table))]
