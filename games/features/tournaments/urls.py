from django.urls import include, path

from basra_site.web.queues import COSTLY, served_by

from .views import actions, downloads, pages

costly = served_by(COSTLY)

tournament = [
    path("", costly(pages.tournament_page), name="tournament"),
    path("screen/", pages.tournament_page, {"on_screen": True}, name="tournament_screen"),
    path("qr.svg", pages.qr_code),
    path("results.json", costly(downloads.results_json)),
    path("standings.csv", costly(downloads.standings_csv), name="standings_csv"),
    path("join/", actions.join, name="tournament_join"),
    path("withdraw/", actions.withdraw, name="tournament_withdraw"),
    path("start/", actions.start, name="tournament_start"),
    path("cancel/", actions.cancel, name="tournament_cancel"),
    path("entrants/", actions.entrants, name="entrants"),
    path("pairings/<int:number>/", actions.pairing_result, name="pairing"),
]

urlpatterns = [
    path("tournaments/", pages.tournament_list, name="tournaments"),
    path("tournaments/new/", actions.new_tournament, name="new_tournament"),
    path("t/<slug:code>/", include(tournament)),
    path("m/<slug:code>/tournament/", pages.tournament_of_match, name="tournament_of_match"),
]
