"""Puts the compiled translations, the templates and the static files into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "basra_site", "catalogues.py")))["compile_catalogues"]()
        if version != "editable":
            build_data["force_include"].update(templates="basra_site/templates", static="basra_site/static")
