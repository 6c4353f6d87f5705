import pytest
from django.core.management import CommandError, call_command

from basra_site import catalogues

FLOOR = 'msgid "Floor"\nmsgstr "الأرض"\n'


@pytest.fixture
def site(tmp_path, settings, monkeypatch):
    """A site of one template, whose one string stands in table.po."""
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/page.html").write_text('{% translate "Floor" %}')
    (tmp_path / "table.po").write_text(FLOOR, encoding="utf-8")
    settings.ASSETS_DIR = tmp_path
    monkeypatch.setattr(catalogues, "SOURCE_DIR", tmp_path)
    monkeypatch.setattr(catalogues, "FEATURES_DIR", tmp_path / "features")
    return tmp_path


def test_a_string_in_two_files_fails_and_both_are_named(site, capsys):
    (site / "rules.po").write_text(FLOOR, encoding="utf-8")
    with pytest.raises(CommandError):
        call_command("translations")
    assert capsys.readouterr().out == "table.po: also in rules.po: 'Floor'\n"


def test_a_context_makes_it_another_string(site, capsys):
    (site / "templates/rules.html").write_text('{% translate "Floor" context "calculator" %}')
    (site / "rules.po").write_text('msgctxt "calculator"\n' + FLOOR, encoding="utf-8")
    call_command("translations")
    assert capsys.readouterr().out == "All 2 strings are translated.\n"


def test_a_string_that_the_core_uses_may_not_stand_in_a_features_file(site, capsys):
    (site / "features/daily").mkdir(parents=True)
    (site / "table.po").rename(site / "features/daily/ar.po")
    with pytest.raises(CommandError):
        call_command("translations")
    assert "templates/page.html: relies on daily/ar.po" in capsys.readouterr().out
