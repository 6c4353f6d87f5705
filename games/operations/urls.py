from django.urls import path

from . import views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    path("contact/", views.contact, name="contact"),
    path("robots.txt", views.robots),
    path("announcement/close/", views.close_announcement, name="close_announcement"),
]
