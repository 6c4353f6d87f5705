from django.urls import path, re_path

from games.extension import Feature

from . import description, leaderboard, players, records
from .answers import no_such_route
from .cross_origin import OpenToAll

FEATURE = Feature(
    routes=[
        path("api/openapi.json", description.openapi),
        path("api/leaderboard", leaderboard.leaderboard),
        path("api/players/<str:name>", players.player),
        path("api/players/<str:name>/matches", players.matches),
        path("api/players/<str:name>/records.ndjson", records.records),
        re_path(r"^api/", no_such_route),
    ],
    asgi_wrappers=[OpenToAll],
)
