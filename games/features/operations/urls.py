from django.urls import path

from basra_site.web.queues import COSTLY, served_by

from . import own_data, views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    path("contact/", views.contact, name="contact"),
    path("export/account.json", served_by(COSTLY)(own_data.export_account), name="export_account"),
    path("robots.txt", views.robots),
    path("announcement/close/", views.close_announcement, name="close_announcement"),
]
