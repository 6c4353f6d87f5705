from django.urls import path

from games.views.rules import rules

urlpatterns = [path("rules/", rules, name="rules")]
