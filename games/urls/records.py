from django.urls import path
from django.views.generic import TemplateView

from games.views.review import pages

urlpatterns = [
    path("m/<slug:code>/review/", pages.match_review, name="review"),
    path("m/<slug:code>/record.json", pages.match_record, name="record"),
    path("records/", TemplateView.as_view(template_name="base.html"), name="upload_record"),
]
