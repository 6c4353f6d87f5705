from django.urls import path

from games.views.rules.page import rules

urlpatterns = [path("rules/", rules, name="rules")]
