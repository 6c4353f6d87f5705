from django.apps import AppConfig


class QuittersConfig(AppConfig):
    name = "games.features.quitters"

    def ready(self) -> None:
        # Importing these registers their subscribers.
        from . import gate, offences  # noqa: F401
