import pytest

from tests.support import power_cuts
from tests.support.bench import edited


@pytest.mark.parametrize("beginning", power_cuts.BEGINNINGS)
def test_no_cut_loses_a_shown_point_or_counts_one_twice(beginning):
    assert power_cuts.run(beginning, 600, 0) >= 600


SAFEGUARDS = {
    "a folded journal is not counted again": (
        "store/store.py",
        "totals = slots.last_seen.copy()",
        "totals = slots.last_seen.copy(); self._replay(totals)",
    ),
    "the journal is erased only after the slot is written": (
        "store/store.py",
        "            self.log_failing = not",
        "            journal._nvm[0] = 0; self.log_failing = not",
    ),
    "a page is never rewritten in place": (
        "store/slots.py",
        "slot = self._least_needed(_SUPERSEDED if attempt else _DAMAGED)",
        "slot = self._newest_slot",
    ),
    "a torn byte is no symbol": (
        "store/marks.py",
        '_DECODE = bytearray(b"\\xff" * 256)',
        '_DECODE = bytearray(b"\\0" * 255 + b"\\xff")',
    ),
}


@pytest.mark.parametrize("safeguard", SAFEGUARDS)
def test_the_cuts_find_a_missing_safeguard(safeguard):
    with pytest.raises(AssertionError, match="growing page, seed 0, trial"):
        power_cuts.run("growing page", 1000, 0, edited(*SAFEGUARDS[safeguard]))
