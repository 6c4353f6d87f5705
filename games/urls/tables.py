from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="lobby"),
    path("play/new/", page, name="new_table"),
    path("m/<slug:code>/", page, name="table"),
]
