"""What is worked out once for each game."""

import pytest

from oracle.machines import NAMES
from oracle_host.archive.analysis import RULE, Analysis, analyse
from oracle_host.machines.tells import verdict_of
from tests.curator.archives import game
from tests.support.bench import some_presses


def test_the_worked_example():
    assert analyse("notebook", 0, "LLRLLRLLR", "RRLLLLLLR", {}) == Analysis("cc0001002", rule=RULE)


@pytest.mark.parametrize("machine", NAMES)
@pytest.mark.parametrize("presses", ["LLR" * 30, "R" * 20, some_presses(100, 1)])
def test_the_verdict_is_the_tables_whichever_machine_played(machine, presses):
    played, expected = game(presses, machine), verdict_of(presses)
    assert (played.verdict, played.one_in) == (expected.verdict, expected.one_in)
    tell = expected.tell
    told = (tell.after, tell.then, tell.times, tell.of) if tell else (None,) * 4
    assert (played.tell_after, played.tell_then, played.tell_times, played.tell_of) == told
    assert len(played.deciders) == len(presses)
