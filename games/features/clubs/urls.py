from django.urls import include, path

from basra_site.web.costly import costly

from .views import members, page, playing

club = [
    path("", costly(page.club_page), name="club"),
    path("qr.svg", page.qr_code),
    path("join/", members.join, name="club_join"),
    path("leave/", members.leave, name="club_leave"),
    path("members/", members.members, name="club_members"),
    path("settings/", members.club_settings, name="club_settings"),
    path("rules/", playing.usual_rules, name="club_rules"),
    path("play/", playing.new_table, name="club_table"),
    path("set-table/", playing.set_table, name="club_set_table"),
    path("results/", playing.type_in, name="club_type_in"),
    path("results/<int:result>/", playing.judge_result, name="club_result"),
]

urlpatterns = [path("clubs/new/", members.new_club, name="new_club"), path("c/<slug:code>/", include(club))]
