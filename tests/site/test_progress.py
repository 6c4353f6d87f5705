import io
import sys
import threading

import pytest

from basra_site.web import progress as shown
from basra_site.web.progress import progress, track


class Stream(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.written = is_terminal, threading.Condition()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def wait_for(self, text):
        with self.written:
            assert self.written.wait_for(lambda: text in self.getvalue(), 30), self.getvalue()


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(shown, "QUIET_SECONDS", 0)
    monkeypatch.setattr(shown, "LINE_SECONDS", 0.01)
    monkeypatch.setenv("TERM", "xterm")


def test_short_work_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr(shown, "QUIET_SECONDS", 600)
    assert list(track("abc", "Reading")) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_plain_lines_even_while_nothing_advances(at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", log := Stream(is_terminal=False))
    with progress("Copying", unit="rows") as work:
        log.wait_for("Copying: 0:00:")
        work.total, work.done = 2000, 1500
        log.wait_for("Copying: 1,500 of 2,000 rows, 0:00:")
    assert "\x1b" not in log.getvalue()


def test_a_terminal_gets_a_bar_that_makes_way_for_lines_and_for_an_error(at_once, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Stream(is_terminal=True))
    erase = "\x1b[2K"
    with pytest.raises(KeyboardInterrupt), progress("Checking [all]", 4) as work:
        terminal.wait_for("Checking [all]")
        with work.paused():
            assert terminal.getvalue().endswith(erase)
        work.advance(3)
        terminal.wait_for("3 of 4")
        raise KeyboardInterrupt
    assert terminal.getvalue().endswith(erase)
    assert terminal.getvalue().rfind("\x1b[?25h") > terminal.getvalue().rfind("\x1b[?25l")
