from django.urls import path

from .views import pad

urlpatterns = [path("pad/", pad, name="pad")]
