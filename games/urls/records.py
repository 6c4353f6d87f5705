from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("m/<slug:code>/review/", page, name="review"),
    path("m/<slug:code>/record.json", page, name="record"),
    path("records/", page, name="upload_record"),
]
