from django.urls import path

from games.views.review import analysis_panel, pages, uploading

urlpatterns = [
    path("m/<slug:code>/review/", pages.match_review, name="review"),
    path("m/<slug:code>/review/analysis/", analysis_panel.match_analysis, name="analysis"),
    path("m/<slug:code>/record.json", pages.match_record, name="record"),
    path("records/", uploading.upload_page, name="upload_record"),
    path("records/<slug:code>/", pages.upload_review, name="upload_review"),
    path("records/<slug:code>/analysis/", analysis_panel.upload_analysis, name="upload_analysis"),
    path("records/<slug:code>/record.json", pages.upload_record, name="upload_download"),
    path("records/<slug:code>/remove/", uploading.remove_upload, name="remove_upload"),
]
