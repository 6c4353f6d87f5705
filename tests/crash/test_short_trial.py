import pytest

from tests.crash.trial import FAULTS, run_trial


def assert_clean(counts):
    assert {fault: counts[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert counts["kills"] >= 6 and counts["rated"] >= 4 and counts["tournaments"] >= 1
    assert counts["pauses"] and counts["waits shown"] and counts["evening cups"] == 1


@pytest.mark.slow
def test_one_process_on_sqlite_is_killed_again_and_again(servers):
    assert_clean(run_trial([servers(DATABASE_URL="")], kills=6))


@pytest.mark.cluster
def test_two_processes_on_postgresql_are_killed_again_and_again(node):
    assert_clean(run_trial([node(), node()], kills=6))
