from django.urls import include, path

from .desk import acting, player, queue, record, search, voiding
from .views import new_name, reporting

desk = [
    path("", queue.queue, name="queue"),
    path("search/", search.search, name="search"),
    path("record/", record.record, name="record"),
    path("sanctions/", record.sanctions, name="sanctions"),
    path("players/<int:pk>/", player.player_page, name="player"),
    path("players/<int:pk>/close/", acting.close_items, name="close"),
    path("players/<int:pk>/void/", voiding.void_all, name="void_all"),
    path("players/<int:pk>/<slug:kind>/", acting.sanction, name="sanction"),
    path("players/<int:pk>/<slug:kind>/lift/", acting.lift_sanction, name="lift"),
    path("matches/<slug:code>/void/", voiding.void_one, name="void"),
]

urlpatterns = [
    path("u/<str:username>/report/", reporting.report_player, name="report"),
    path("m/<slug:code>/report/", reporting.report_at_table, name="report_at_table"),
    path("accounts/name/", new_name.new_name, name="new_name"),
    path("admin/desk/", include((desk, "desk"))),
]
