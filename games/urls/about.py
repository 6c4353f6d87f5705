from django.urls import path

from basra_site.web.queues import COSTLY, served_by
from games.views.about import health, own_data, pages, search_engines

urlpatterns = [
    path("about/", pages.about, name="about"),
    path("privacy/", pages.privacy, name="privacy"),
    path("contact/", pages.contact, name="contact"),
    path("export/account.json", served_by(COSTLY)(own_data.export_account), name="export_account"),
    path("admin/export/<int:pk>.json", served_by(COSTLY)(own_data.export_for_player), name="export_for_player"),
    path("robots.txt", search_engines.robots),
    path("sitemap.xml", search_engines.sitemap, name="sitemap"),
    path("healthz", health.healthz, name="healthz"),
]
