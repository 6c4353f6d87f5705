from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.features.daily"

    def ready(self) -> None:
        # Importing these registers their origins, subscribers and jobs.
        from . import jobs, playing, streaks  # noqa: F401
