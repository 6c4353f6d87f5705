from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("u/<str:username>/", page, name="profile"),
    path("leaderboard/", page, name="leaderboard"),
    path("players/", page, name="players"),
    path("export/", page, name="export_matches"),
]
