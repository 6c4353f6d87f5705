from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Importing these registers their origins and subscribers.
        from .services import account_changes  # noqa: F401
        from .services.analysis import uploads  # noqa: F401
        from .services.matchmaking import quick_match, rematch  # noqa: F401
        from .services.ratings import careers, updates  # noqa: F401
        from .views.table import entering  # noqa: F401
