from functools import partial

from django.contrib import admin
from django.urls import include, path

from .web import queues, views

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.features.quitters.urls")),
    path("", include("games.features.learn.urls")),
    path("", include("games.features.notices.urls")),
    path("", include("games.features.social.urls")),
    path("", include("games.features.clubs.urls")),
    path("", include("games.features.tournaments.urls")),
    path("", include("games.features.pad.urls")),
    path("", include("games.features.daily.urls")),
    path("", include("games.features.operations.urls")),
    path("", include("games.features.moderation.urls")),
    path("accounts/", include("accounts.urls")),
    # Named apart from the rest of the admin, so that its password check waits in the right queue.
    path("admin/login/", queues.checks_passwords(partial(admin.site.login))),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("reload/", views.reload, name="reload"),
    path("favicon.ico", views.favicon),
]

handler500 = "basra_site.web.errors.server_error"
