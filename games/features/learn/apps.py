from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "games.features.learn"

    def ready(self) -> None:
        # Importing these registers their subscribers.
        from . import erasing  # noqa: F401
        from .lessons import progress  # noqa: F401
