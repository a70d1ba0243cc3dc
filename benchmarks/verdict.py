"""Prints the verdict's figures in docs/machines.md and in oracle_host/exhibit/verdict_figures.py.

python -m benchmarks.verdict recordings/presses
"""

import argparse
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.machines import print_header, print_row
from oracle.verdict import BARS, FEWEST_PRESSES, ONE_IN, bar, judge
from oracle_host.machines import fitting
from oracle_host.machines.scoring import expected_hits
from oracle_host.machines.tells import mirrored
from oracle_host.sequences import PRESSES, read_sequences
from tools import fit_verdict
from tools.fit_verdict import SHIPPED, evidence, evidence_of_coins

LENGTHS = (20, 30, 50, 75, 100, 150, 200)
LONGER = (300, 500, 1000, 2000)
FRESH_SEED = 1  # the shipped bars were set on seed 0
PLAYERS = 10_000
WIDE_MARGIN = 65


def print_shares(name: str, shares: Iterable[float]) -> None:
    print_row([name, *(f"{100 * share:.1f}" for share in shares)])


def first_sequences(study: Path) -> list[bytes]:
    """One for each person."""
    rows = reversed(read_sequences(study, PRESSES).rows)
    return list({row.participant: row.symbols for row in rows}.values())


def on_people(studies: list[Path]) -> None:
    games = list(fitting.read_games(studies))
    fits = [fit_verdict.fit([g for g in games if g.source != n]) for n in range(len(studies))]
    coins = evidence_of_coins(100_000, 0, fits)
    caught: dict[int, list[bool]] = {n: [] for n in LENGTHS}
    picked: dict[int, list[float]] = {n: [] for n in LENGTHS}
    for study, fit, of_coins in zip(studies, fits, coins, strict=True):
        bars, people = fit_verdict.set_bars(of_coins), first_sequences(study)
        for n in LENGTHS:
            if played := [list(person[:n]) for person in people if len(person) >= n]:
                found = evidence(np.array(played, np.int32), [fit])[0, :, n]
                caught[n] += list(found > bar(bars, 0, n))
                picked[n] += [(np.sign(one - of_coins[:, n]).mean() + 1) / 2 for one in found]
                if n == 100:
                    print(f"{study.stem}: {sum(caught[n][-len(played) :])} of {len(played)} at 100")
    print_header("presses", *map(str, LENGTHS))
    print_row(["people", *(len(caught[n]) for n in LENGTHS)])
    print_shares("called human, their study left out", (fmean(caught[n]) for n in LENGTHS))
    print_shares("more evidence than a coin, left out", (fmean(picked[n]) for n in LENGTHS))


def of_the_shipped_rule(studies: list[Path]) -> None:
    people = [person for study in studies for person in first_sequences(study)]
    verdicts = [[judge(each[:n]) for each in people if len(each) >= n] for n in LENGTHS]
    humans = [[one for one in found if one and one.human] for found in verdicts]
    shares = (len(some) / len(found) for some, found in zip(humans, verdicts, strict=True))
    print_shares("called human, as shipped", shares)
    print_shares("of those, with a tell", (fmean(bool(v.tell) for v in found) for found in humans))
    leaning = np.random.default_rng(FRESH_SEED).random((PLAYERS, LENGTHS[-1])) < 0.7
    found = evidence(leaning.astype(np.int32), [SHIPPED])[0]
    print_shares("7 in 10 on one side", (np.mean(found[:, n] > bar(BARS, 0, n)) for n in LENGTHS))

    games = [game.presses for game in fitting.read_games(studies) if len(game.presses) == 100]
    began = time.process_time()
    judged = [judge(game) for game in games]
    print(f"\n{1000 * (time.process_time() - began) / len(games):.2f} ms of CPU a game")
    scores = [expected_hits("notebook", game) for game in games]
    wide = sum(score >= WIDE_MARGIN for score in scores)
    best = max(s for s, found in zip(scores, judged, strict=True) if found and not found.human)
    print(f"Of {len(games)} games the notebook scores {WIDE_MARGIN} or more in {wide}, and")
    print(f"at most {best} in a game that passes.")
    again = [kept for person in people if (kept := keeps_the_tell(person)) is not None]
    print(f"{sum(again)} of {len(again)} tells lean the same way over the next 100 presses.")


def keeps_the_tell(person: bytes) -> bool | None:
    found = judge(person[:100])
    if len(person) < 200 or not found or not found.tell:
        return None
    after, then = found.tell.after, found.tell.then
    later = "".join("LR"[press] for press in person[100:200])
    images = [later, mirrored(later)] if after else [later]
    did, did_not = (
        sum(image.startswith(after + side, at) for image in images for at in range(100))
        for side in (then, mirrored(then))
    )
    return did > did_not


def on_coins() -> None:
    coins = evidence_of_coins(fit_verdict.COINS, FRESH_SEED, [SHIPPED])[0]
    longer = evidence_of_coins(20_000, FRESH_SEED, [SHIPPED], LONGER[-1])[0]
    for level, one_in in enumerate(ONE_IN):
        lengths = range(FEWEST_PRESSES, LENGTHS[-1] + 1)
        shares = [np.mean(coins[:, n] > bar(BARS, level, n)) for n in lengths]
        past = (f"{np.mean(longer[:, n] > bar(BARS, level, n)):.3%} at {n}" for n in LONGER)
        print(f"1 in {one_in}: {min(shares):.3%} to {max(shares):.3%} of coins;", ", ".join(past))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the verdict on people and on coins.")
    parser.add_argument("folder", type=Path, help="a CSV file of presses for each study")
    studies = sorted(parser.parse_args().folder.glob("*.csv"))
    if len(studies) < 2:
        parser.error("leaving a study out needs a folder with at least two CSV files")
    on_people(studies)
    of_the_shipped_rule(studies)
    on_coins()


if __name__ == "__main__":
    main()
