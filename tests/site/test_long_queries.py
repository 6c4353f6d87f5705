"""Text that is too long is refused and kept, never cut short."""

import re

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "field", "start", "most"),
    [("/players/", "q", "mona", 150), ("/rules/", "card", "7H", 2000), ("/rules/", "floor", "7H", 2000)],
)
def test_text_past_the_limit_is_refused(client, path, field, start, most):
    text, refusal = start.ljust(most, ","), re.compile(f"at most \u2066?{most}\u2069? characters")
    assert not refusal.search(client.get(path, {field: text}).text)
    answer = client.get(path, {field: text + "x"}).text
    assert refusal.search(answer) and text + "x" in answer
