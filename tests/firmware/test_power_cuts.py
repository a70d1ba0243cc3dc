from random import Random

import pytest

from oracle.store import marks
from tests.support import power_cuts, stores


@pytest.mark.parametrize("beginning", power_cuts.BEGINNINGS)
def test_no_cut_loses_a_shown_point_or_counts_one_twice(beginning):
    damage = power_cuts.run(beginning, 600, 0)
    assert damage.total() >= 600 and damage["torn symbol"] and damage["no journal"]
    assert damage["torn slot"] or beginning == "new table"


class NoTear(Random):
    """The power goes just before an operation, which chance alone seldom arranges."""

    def random(self):
        return 0

    def randint(self, least, most):
        return least


@pytest.mark.parametrize("beginning", ["first rollover", "growing page"])
def test_games_in_both_a_slot_and_the_journal_count_once(beginning):
    damage = set()
    for operations in range(power_cuts.LENGTH + 18, power_cuts.LENGTH + 23):
        trial = power_cuts.Trial(power_cuts.beginning(beginning), Random(1))
        trial.play_until_cut(operations, NoTear())
        damage.add(power_cuts.damage_in(trial.table.flash))
        trial.check_recovery()
        trial.table.pico.power_off()
    assert "journal already in a slot" in damage


def lose_a_press(flash, end):
    flash.cells[end - 3] = 0xFF


def repeat_a_press(flash, end):
    flash.cells[end : end + 2] = marks.MOVES[0] * 2


def lose_the_journal(flash, _):
    flash.cells[:4096] = b"\xff" * 4096


def lose_a_slot(flash, _):
    for slot in stores.pages_in(flash):
        flash.cells[stores.slot_at(slot).start + 200] ^= 1


@pytest.mark.parametrize("harm", [lose_a_press, repeat_a_press, lose_the_journal, lose_a_slot])
def test_a_trial_notices_what_an_unsafe_store_would_leave(harm):
    trial = power_cuts.Trial(power_cuts.beginning("growing page"), Random(1))
    trial.play_until_cut(10)
    harm(trial.table.flash, len(bytes(trial.table.flash.cells[:4096]).rstrip(b"\xff")))
    with pytest.raises(AssertionError, match=r"score is wrong|was lost"):
        trial.check_recovery()
    trial.table.pico.power_off()
