"""A migration must do tomorrow what it did when it was released."""

import ast
import gzip
from importlib import import_module

import pytest
from django.apps import apps
from django.forms import model_to_dict
from django.utils import timezone

from games.models import Career, Rivalry
from games.services.matches.leaving import resign
from games.services.ratings.first_wins import date_older_wins
from tests.server import ROOT
from tests.site.store_database import FOLDER
from tests.stories import dealt, finished, play_on, run_clock

# Fields name their defaults, validators and managers by these paths. No migration calls into them.
NAMED_BY_FIELDS = {"accounts.models", "accounts.names", "games.models.match"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("[a-z]*/**/migrations/0*.py")), ids=lambda path: path.stem)
def test_a_migration_imports_none_of_the_projects_logic(path):
    imported = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add("games" if node.level else node.module)
    assert {name for name in imported if name.startswith(("accounts", "basra_site", "games"))} <= NAMED_BY_FIELDS


def sums():
    rows = [*Career.objects.all(), *Rivalry.objects.all()]
    return sorted(str(model_to_dict(row, exclude=["id", "last_ended_at"])) for row in rows)


def test_the_frozen_sum_of_careers_gives_what_playing_gave(mona, sami, hala, omar):
    finished(mona, sami)
    finished(mona, sami, listed=False, secret=1)
    finished(mona, sami, hala, omar, teams=True)
    finished(mona, players=4, bots="easy")
    play_on(resign(play_on(dealt(mona, sami, hala, target=0), 15).id, hala.pk))
    unplayed = dealt(mona, omar)
    while unplayed.on_turn:
        unplayed = run_clock(unplayed)
    played = sums()

    migration = import_module("games.migrations.0005_sum_careers")
    migration.forget_careers(apps, None)
    assert not sums()
    migration.sum_careers(apps, None)
    date_older_wins(timezone.now())
    assert sums() == played


def test_stored_matches_are_given_their_origins(servers):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress((FOLDER / "1.0.sqlite3.gz").read_bytes()))
    site.command("migrate")
    origins = site.run("print(*Match.objects.order_by('id').values_list('origin', flat=True))").split()
    assert origins == ["table", "rematch", *["table"] * 6]
