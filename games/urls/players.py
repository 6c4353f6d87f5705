from django.urls import path

from games.views.players import export, leaderboard, profile, search

urlpatterns = [
    path("u/<str:username>/", profile.profile, name="profile"),
    path("u/<str:username>/opponents/", profile.opponents, name="opponents"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/", search.search, name="players"),
    path("export/", export.export_matches, name="export_matches"),
]
