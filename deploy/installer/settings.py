"""/etc/basra.env, which the operator edits too: only the lines that change are touched."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from . import machine

PATH = Path("/etc/basra.env")
_SETTING = re.compile(r"^[ \t]*(\w+)[ \t]*=[ \t]*(.*?)[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class Settings:
    text: str

    @classmethod
    def stored(cls) -> Self | None:
        return cls(PATH.read_text()) if PATH.exists() else None

    @classmethod
    def sample(cls) -> Self:
        return cls((machine.DEPLOY / "basra.env").read_text()).changed(DATABASE_URL="", REDIS_URL="")

    @property
    def values(self) -> dict[str, str]:
        return {name: _unquoted(value) for name, value in _SETTING.findall(self.text)}

    def get(self, name: str) -> str:
        return self.values.get(name, "")

    def changed(self, **values: str) -> Self:
        """An empty value turns the line into a comment."""
        text = self.text.rstrip("\n") + "\n"
        for name, value in values.items():
            if value == self.get(name):
                continue
            in_force, commented = rf"(?m)^[ \t]*{name}[ \t]*=.*$", rf"(?m)^#{name}=.*$"
            line = f"{name}={value}".replace("\\", r"\\") if value else r"#\g<0>"
            text, found = re.subn(in_force, line, text)
            if not found:
                text, found = re.subn(commented, line, text, count=1)
            if not found:
                text += f"{name}={value}\n"
        return type(self)(text)

    @property
    def host(self) -> str:
        return urlsplit(self.get("BASRA_PUBLIC_URL")).hostname or ""

    @property
    def is_on_postgres(self) -> bool:
        return bool(self.get("DATABASE_URL")) and not self.get("DATABASE_URL").startswith("sqlite")

    @property
    def data_folder(self) -> Path:
        return Path(self.get("BASRA_DATA_DIR") or machine.HOME / ".local/share/basra")

    @property
    def written_folders(self) -> list[Path]:
        backups = self.get("BASRA_BACKUP_DIR")
        return [self.data_folder, *([Path(backups)] if backups else [])]

    def environment(self) -> dict[str, str]:
        """As systemd gives it to the server."""
        path = "/usr/local/bin:/usr/bin:/bin"
        return {"PATH": path, "HOME": str(machine.HOME), "USER": machine.USER, "LANG": "C.UTF-8", **self.values}


def store(settings: Settings | None) -> None:
    machine.write(PATH, settings.text if settings else None, 0o640, machine.USER)


def _unquoted(value: str) -> str:
    if not value.startswith(("'", '"')):
        return value
    try:
        return " ".join(shlex.split(value))
    except ValueError:
        raise machine.InstallError(f"a value in {PATH} has a quotation mark that is not closed") from None
