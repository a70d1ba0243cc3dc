import subprocess
from pathlib import Path
from random import Random

import oracle
from oracle.verdict import judge
from tests.machines.test_verdict import with_habits
from tests.support.tiers import need_program

SCRIPT = """
import sys
sys.modules["__future__"] = type("future", (), {"annotations": None})
from oracle.verdict import judge
for line in sys.stdin:
    found = judge(line.strip().encode())
    print(found.evidence, found.one_in, found.tell and found.tell.after + found.tell.then)
"""


def test_micropython_gives_the_verdicts_that_the_host_does():
    games = [with_habits(Random(length), length) for length in range(20, 201)]
    run = subprocess.run(
        [need_program("micropython"), "-c", SCRIPT],
        input="\n".join("".join(map(str, game)) for game in games),
        cwd=Path(oracle.__file__).parents[1],
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.splitlines() == [
        f"{found.evidence} {found.one_in} {found.tell and found.tell.after + found.tell.then}"
        for found in map(judge, games)
    ]
