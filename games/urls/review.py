from django.urls import path

from basra_site.web.costly import costly
from basra_site.web.queues import WAITING, served_by
from games.views.review import analysis_panel, downloads, level, pages, steps, uploading

# A move that is tried in a review waits for a worker to grade it.
tries_wait = served_by(WAITING, lambda request: "try=" in request.META["QUERY_STRING"])

urlpatterns = [
    path("m/<slug:code>/review/", tries_wait(costly(pages.match_review)), name="review"),
    path("m/<slug:code>/review/analysis/", costly(analysis_panel.match_analysis), name="analysis"),
    path("m/<slug:code>/review/steps/", costly(steps.match_steps), name="match_steps"),
    path("m/<slug:code>/review/level/", costly(level.match_level), name="match_level"),
    path("m/<slug:code>/record.json", costly(downloads.match_record), name="record"),
    path("records/", costly(uploading.upload_page), name="upload_record"),
    path("records/<slug:code>/", tries_wait(costly(pages.upload_review)), name="upload_review"),
    path("records/<slug:code>/analysis/", costly(analysis_panel.upload_analysis), name="upload_analysis"),
    path("records/<slug:code>/steps/", costly(steps.upload_steps), name="upload_steps"),
    path("records/<slug:code>/record.json", costly(downloads.upload_record), name="upload_download"),
    path("records/<slug:code>/remove/", uploading.remove_upload, name="remove_upload"),
]
