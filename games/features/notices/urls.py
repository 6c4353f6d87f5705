from django.urls import path

from . import views
from .push import views as push

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("push/key/", push.key, name="push_key"),
    path("push/subscribe/", push.subscribe, name="push_subscribe"),
    path("push/unsubscribe/", push.unsubscribe, name="push_unsubscribe"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("offline/", push.offline, name="offline"),
]
