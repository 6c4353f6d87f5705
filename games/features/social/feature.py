from django.urls import path
from django.utils.translation import gettext_lazy as _

from games.extension import Feature, Rows, Stored, blocks_between, blocks_of, circles_of, seats_vacating
from games.features.notices.kinds import declare

from . import challenges, friends, notices, relations, views
from .models import Block, Follow

FEATURE = Feature(
    needs=["notices"],
    routes=[
        path("friends/", views.friends, name="friends"),
        path("friends/settings/", views.save_settings, name="social_settings"),
        path("u/<str:username>/challenge/", views.challenge, name="challenge"),
        path("u/<str:username>/follow/", views.follow, name="follow"),
        path("u/<str:username>/unfollow/", views.unfollow, name="unfollow"),
        path("u/<str:username>/block/", views.block, name="block"),
        path("u/<str:username>/unblock/", views.unblock, name="unblock"),
        path("m/<slug:code>/invite/", views.invite, name="invite"),
        path("m/<slug:code>/people/", views.follow_from_result, name="follow_from_result"),
    ],
    origins=[challenges.CHALLENGE],
    after_restore={Block: relations.block_again},
    hooks=[
        blocks_between.calls(relations.blocks_among),
        blocks_of.calls(relations.blocks_of),
        circles_of.calls(friends.circles),
        declare(*notices.KINDS),
        seats_vacating.calls(notices.tell_the_host),
    ],
    parts={
        "header.tabs": "social/parts.html#tab",
        "home.head": "social/parts.html#home-styles",
        "home.panels": "social/on_home.html",
        "profile.head": "css/social/profile.css",
        "profile.buttons": "social/on_profile.html",
        "settings.panels": "social/settings.html",
        "table.head": "css/social/invite.css",
        "table.waiting": "social/parts.html#invite",
        "result.end": "social/on_result.jinja",
    },
    slots=["social.panels"],
    tabs={"friends": "friends"},
    stores=[
        Stored(
            _(
                "The site keeps whom you follow, whom you have blocked, who may challenge you, and whether you show"
                " that you are online. Only you see these, and they go when you delete your account."
            ),
            [
                Rows(Follow, "user", "follows", "other__username"),
                Rows(Block, "user", "blocks", "other__username"),
                Rows(Follow, "other"),
                Rows(Block, "other"),
            ],
        )
    ],
)
