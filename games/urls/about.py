from django.urls import path

from basra_site.web.queues import COSTLY, served_by
from games.views.about import own_data, pages

urlpatterns = [
    path("about/", pages.about, name="about"),
    path("privacy/", pages.privacy, name="privacy"),
    path("contact/", pages.contact, name="contact"),
    path("export/account.json", served_by(COSTLY)(own_data.export_account), name="export_account"),
    path("robots.txt", pages.robots),
]
