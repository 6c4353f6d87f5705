from functools import partial

from django.contrib import admin
from django.urls import include, path

from games.feature import installed

from .web import queues, views

urlpatterns = [
    *(route for feature in installed for route in feature.routes),
    path("accounts/", include("accounts.urls")),
    # Named apart from the rest of the admin, so that its password check waits in the right queue.
    path("admin/login/", queues.checks_passwords(partial(admin.site.login))),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("reload/", views.reload, name="reload"),
    path("favicon.ico", views.favicon),
]

handler500 = "basra_site.web.errors.server_error"
