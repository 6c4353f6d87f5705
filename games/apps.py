from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Matches and ratings")

    def ready(self) -> None:
        # Importing these registers their origins and subscribers.
        from .services import account_changes  # noqa: F401
        from .services.lobby import quick_match, rematch  # noqa: F401
        from .services.ratings import careers, updates  # noqa: F401
        from .services.review import uploads  # noqa: F401
        from .views.table import entering  # noqa: F401
