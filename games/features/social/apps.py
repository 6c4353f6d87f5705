from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "games.features.social"

    def ready(self) -> None:
        # Importing these registers their origin and subscribers.
        from . import challenges, friends, relations  # noqa: F401
