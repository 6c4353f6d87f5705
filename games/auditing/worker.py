"""What runs in a process of the audit. It is imported before Django is set up."""

from datetime import tzinfo
from typing import Any

import django
from django.conf import settings

from games.services.workers.process import join_parent


def start(database: dict[str, Any]) -> None:
    join_parent()
    # The parent's database need not be the one in the settings, as after a move.
    settings.DATABASES["default"] = database
    django.setup()


def do(part: int, ids: tuple[int, ...], zone: tzinfo) -> list[tuple[int, str]]:
    from basra_site.web.dates import counting_in

    from . import jobs

    with counting_in(zone):
        return jobs.do(jobs.Job(part, ids))
