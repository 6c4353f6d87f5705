from django.apps import AppConfig


class FarmingConfig(AppConfig):
    name = "games.features.farming"

    def ready(self) -> None:
        # Importing it registers its periodic job.
        from . import job  # noqa: F401
