from django.urls import path

from . import views

urlpatterns = [path("play/quick/wait/", views.notice, name="quitter_notice")]
