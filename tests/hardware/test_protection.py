"""The input protection, simulated in ngspice from the netlist."""

import pytest

from hardware.source.circuits import INLET_FUSE_A, PROTECTION
from tests.support import protection
from tests.support.tiers import need_program

need_program("ngspice")

CASES = {case.name: case for case in (*protection.GOOD, *protection.WRONG)}


@pytest.mark.parametrize("case", protection.WRONG, ids=lambda case: case.name)
def test_a_wrong_supply_never_reaches_the_panels(case):
    result = protection.simulate(case)
    assert -0.3 < result.panel_v.min() <= result.panel_v.max() < 5.5
    assert abs(result.inlet_v[-1]) == pytest.approx(abs(case.volts), abs=0.1)
    assert protection.faults(case, result) == []


@pytest.mark.parametrize("case", protection.GOOD, ids=lambda case: case.name)
def test_the_right_supply_starts_the_table_within_its_fuse(case):
    result = protection.simulate(case)
    assert result.panel_v[-1] > case.volts - 0.4
    assert result.amps.max() < INLET_FUSE_A


def test_the_cut_off_lies_between_a_high_good_supply_and_the_panels_limit():
    assert 5.25 < protection.trip_volts(-1) < protection.trip_volts(1) < 5.5


@pytest.mark.parametrize(
    ("ref", "change", "name", "fault"),
    [
        ("R18", {"value": "1 kΩ"}, "5 V, plugged in live", "the table stays off"),
        ("R18", {"value": "47 kΩ"}, "12 V, plugged in live", "the panels get too much"),
        ("D9", None, "24 V reversed, plugged in live", "U5's REF goes below -0.4 V"),
        (
            "R18",
            {"nets": {"1": "SOURCE", "2": "SENSE"}},
            "5 V drifts to 5.6 V, thresholds 3 and 1 V",
            "the table stays on",
        ),
        ("D4", None, "24 V, plugged in live", "U5 passes 36 V"),
        (
            "Q1",
            {"nets": {"G": "GATE", "S": "FUSED", "D": "SOURCE"}},
            "12 V reversed, plugged in live",
            "the panels are reversed",
        ),
    ],
)
def test_the_simulation_notices_a_wrong_or_missing_part(ref, change, name, fault):
    circuit = {key: part for key, part in PROTECTION.items() if key != ref}
    if change:
        circuit[ref] = PROTECTION[ref]._replace(**change)
    assert fault in protection.faults(CASES[name], protection.simulate(CASES[name], circuit))
