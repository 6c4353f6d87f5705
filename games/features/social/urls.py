from django.urls import path

from . import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/settings/", views.save_settings, name="social_settings"),
    path("u/<str:username>/challenge/", views.challenge, name="challenge"),
    path("u/<str:username>/follow/", views.follow, name="follow"),
    path("u/<str:username>/unfollow/", views.unfollow, name="unfollow"),
    path("u/<str:username>/block/", views.block, name="block"),
    path("u/<str:username>/unblock/", views.unblock, name="unblock"),
    path("m/<slug:code>/invite/", views.invite, name="invite"),
    path("m/<slug:code>/people/", views.follow_from_result, name="follow_from_result"),
]
