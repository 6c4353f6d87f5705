from django.contrib import admin
from django.urls import include, path

from .web import views

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon),
]

handler500 = "basra_site.web.errors.server_error"
