from django.urls import path

from basra_site.web.costly import costly
from basra_site.web.queues import PICTURES, served_by
from games.views.showing import pages

urlpatterns = [
    path("m/<slug:code>/picture/", costly(pages.picture_page), name="picture_page"),
    path("m/<slug:code>/picture.png", served_by(PICTURES)(pages.picture_file), name="picture"),
]
