from django.urls import path

from basra_site.web.costly import costly
from basra_site.web.queues import COSTLY, served_by
from games.views.players import export, leaderboard, level, profile, search, spreadsheet, stars

urlpatterns = [
    path("u/<str:username>/", costly(profile.profile), name="profile"),
    path("u/<str:username>/opponents/", costly(profile.opponents), name="opponents"),
    path("u/<str:username>/corrections/", costly(profile.corrections), name="corrections"),
    path("m/<slug:code>/star/", stars.star_match, name="star"),
    path("level/", costly(level.own_level), name="level"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("leaderboard/winners/", leaderboard.past_winners, name="past_winners"),
    path("players/", costly(search.search), name="players"),
    path("export/", served_by(COSTLY)(export.export_matches), name="export_matches"),
    path("export/matches.csv", served_by(COSTLY)(spreadsheet.history_csv), name="history_csv"),
]
