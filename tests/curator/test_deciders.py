"""The export's fast replay, against the firmware's own machines."""

from random import Random

import pytest

from oracle.machines import NAMES
from oracle.machines.crowd import BAND_WEIGHTS, HABITS, crowd_id, pack
from oracle_host.archive import history
from oracle_host.archive.database import open_archive
from oracle_host.curator.batch import Batch
from oracle_host.curator.deciders import DECIDERS, find_deciders
from oracle_host.curator.reasons import Reasons
from tests.curator.archives import game


@pytest.mark.parametrize("longest", [1, 2, 3, 200])
def test_it_names_the_same_decider_at_every_press(archive, longest):
    luck = Random(longest)
    weights = (
        [luck.randint(-most, most) for _ in range(BAND_WEIGHTS + HABITS)] for most in (1, 900)
    )
    crowds = [b"", *map(pack, weights)]
    games = []
    for machine, crowd in [
        *((name, b"") for name in NAMES),
        *(("veteran", c) for c in crowds),
    ] * 25:
        pattern = luck.choice(["L", "LR", "LLR", "LRRLR"]) * longest
        noise = luck.choice([0, 0.1, 1])
        presses = "".join(luck.choice("LR") if luck.random() < noise else p for p in pattern)
        played = game(presses[: luck.choice([longest, luck.randint(1, longest)])], machine, crowd)
        games.append(played._replace(crowd=crowd_id(crowd) if crowd else 0))

    with open_archive(archive, create=True) as database:
        for crowd in crowds[1:]:
            history.keep_crowd(database, crowd)
        reasons, fast = Reasons(database), find_deciders(Batch.of(games), history.crowds(database))

    for played, row in zip(games, fast, strict=True):
        named = [DECIDERS[decider] for decider in row[: len(played.presses)]]
        assert named == [name for name, _ in reasons.of(played)], played
