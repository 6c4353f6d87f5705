from django.apps import AppConfig

from .catalogues import compile_if_stale


class SiteConfig(AppConfig):
    name = "basra_site"

    def __init__(self, *args: object) -> None:
        super().__init__(*args)  # type: ignore[arg-type]
        # Before any other app is imported, since the first translation loads the catalogue for good.
        compile_if_stale()
