"""`oracle score`, `oracle duel` and `oracle fit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle.machines import NAMES
from oracle.verdict import FEWEST_PRESSES
from oracle_host.cli.options import CrowdOption, JsonOption, examples
from oracle_host.cli.output import print_result, print_table, progress, say
from oracle_host.cli.sequence_options import (
    ButtonsOption,
    FilesArgument,
    FirstOption,
    read,
    with_layout,
)
from oracle_host.files.text import is_archive
from oracle_host.machines.tells import Tell, mirrored
from oracle_host.sequences import Layout

if TYPE_CHECKING:
    from oracle_host.machines.fitting import FitResult
    from oracle_host.machines.scoring import Score

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle score people.csv --machine veteran --first 100",
        "echo LRRLRLLRLRRRLLRLRLLR | oracle score -",
    )
)
@with_layout
def score(
    files: FilesArgument,
    layout: Layout,
    machine: Annotated[
        str, typer.Option("--machine", metavar="NAME", help=f"One of {', '.join(NAMES)}.")
    ] = NAMES[0],
    first: FirstOption = None,
    alphabet: ButtonsOption = "presses",
    crowd: CrowdOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay recorded people against a machine.

    Each sequence is a new game. A guess made by a coin toss counts as half right. The verdict,
    human or coin, is the table's, and does not depend on the machine.
    """
    from oracle_host.machines.scoring import score_people

    people = read(files, alphabet, layout)
    with progress("Replaying") as advance:
        result = score_people(people, machine, first, crowd, advance)
    rows = result.rows
    if as_json:
        print_result(result)
    elif len(rows) == 1:
        print(_verdict_in_full(rows[0]))
        _print_score(result.machine, rows[0])
    else:
        print_table(
            ["sequence", "participant", "presses", "guessed", "verdict"],
            (
                (number, row.participant or "", row.presses, f"{row.accuracy:.1%}", _verdict(row))
                for number, row in enumerate(rows, start=1)
            ),
            numeric=["sequence", "presses", "guessed"],
        )
        print(
            f"\n{result.machine} guessed {result.mean_accuracy:.2%} of presses, as a mean over "
            f"{len(rows):,} rows, and would win {result.share_won:.0%} of these games."
        )
        if verdicts := [row.verdict for row in rows if row.verdict]:
            print(
                f"Caught as human: {verdicts.count('human'):,} of {len(verdicts):,}. "
                "At most 1 fair coin in 20 would be."
            )


def _verdict(row: "Score") -> str:
    if row.verdict == "human":
        return f"human (1 coin in {row.one_in:,})"
    return row.verdict or "too short"


def _verdict_in_full(row: "Score") -> str:
    if row.verdict is None:
        return f"No verdict: that takes at least {FEWEST_PRESSES} presses."
    if row.verdict == "coin":
        return "The verdict: passes as a coin. That does not prove that the presses were random."
    caught = f"The verdict: human. At most 1 coin in {row.one_in:,} plays like this."
    if not (tell := row.tell):
        return f"{caught}\nNo one habit stands out as a tell."
    return f"{caught}\nThe tell: {_habit(tell)}, {tell.times:,} times out of {tell.of:,}."


def _habit(tell: Tell) -> str:
    if not tell.after:
        return f"favoured {'Left' if tell.then == 'L' else 'Right'}"
    did = "pressed the same side again" if tell.then == tell.after[-1] else "switched sides"
    images = " or ".join(sorted((tell.after, mirrored(tell.after))))
    return f"after {'a press' if len(tell.after) == 1 else images}, {did}"


def _print_score(machine: str, score: "Score") -> None:
    print(f"{machine} guessed {score.hits:,.1f} of {score.presses:,} ({score.accuracy:.2%}).")
    p_value = "p < 0.001" if score.p_value < 0.001 else f"p = {score.p_value:.3f}"
    way = "is above" if score.accuracy > 0.5 else "is below"
    way = way if score.differs_from_chance else "does not differ from"
    print(f"That score, taken alone, {way} chance ({p_value}).")


@app.command(
    epilog=examples(
        "oracle duel shannon seer --games 4000",
        "oracle duel recipe shannon --games 10 --plays 10000",
    )
)
def duel(
    a: Annotated[str, typer.Argument(metavar="A", help=f"{', '.join(NAMES)}, coin or recipe.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, from the same list.")],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 1000,
    plays: Annotated[int, typer.Option(min=1, metavar="N", help="Presses in a game.")] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The random seed.")] = 0,
    crowd: CrowdOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set two machines against each other.

    One guesses while the other presses, and they swap after each game. `coin` is a fair
    coin, and `recipe` is Shannon's own way to beat his machine.
    """
    from oracle_host.machines import umpire

    with progress("Playing") as advance:
        result = umpire.duel(a, b, games, plays, seed, crowd, advance)
    if as_json:
        print_result(result)
        return
    a, b = result.a, result.b
    interval = "too few games for an interval"
    if result.interval:
        interval = "95% interval {:.2%} to {:.2%}".format(*result.interval)
    print(f"{a} took {result.share:.2%} of {games * plays:,} plays from {b} ({interval}).")
    print(f"Games: won {result.games_won}, drawn {result.games_drawn}, lost {result.games_lost}.")


@app.command(
    epilog=examples(
        "oracle fit games/games.csv -o crowd.json",
        "oracle fit museum.sqlite visitors.txt -o crowd.json",
    )
)
@with_layout
def fit(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Pulled archives, files of presses, or folders of them."
        ),
    ],
    layout: Layout,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="OUT", help="The crowd table to write, as .json."),
    ],
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from nothing, not from the shipped crowd table.")
    ] = False,
    alphabet: ButtonsOption = "presses",
    as_json: JsonOption = False,
) -> None:
    """Refit the veteran's crowd table to your own visitors.

    It reports the gain over the shipped crowd table, by cross-validation on players whom the fit
    has not seen. Install the result with `oracle install --crowd OUT`.
    """
    from oracle_host.machines import fitting

    # An archive has no size limit, so the fit samples it while reading.
    sources = (file if is_archive(file) else read(file, alphabet, layout) for file in files)
    with progress("Fitting") as advance:
        result = fitting.fit(sources, output, fresh, advance)
    if result.games_found > result.games:
        say(f"Used a random sample of {result.games:,} of the {result.games_found:,} games.")
    if as_json:
        print_result(result)
    else:
        _print_fit(result)
    say(f"Wrote crowd table {result.crowd_id} to {output}.")


def _print_fit(fit: "FitResult") -> None:
    print(
        f"{fit.games:,} games by {fit.players:,} players, "
        "each scored by a fit that left them out:\n"
    )
    print_table(
        ["machine", "guessed"],
        [
            ("notebook", f"{fit.notebook_accuracy:.2%}"),
            ("veteran, shipped table", f"{fit.shipped_accuracy:.2%}"),
            ("veteran, new table", f"{fit.fitted_accuracy:.2%}"),
        ],
        numeric=["guessed"],
    )
    low, high = (100 * end for end in fit.gain_interval)
    interval = f"95% interval {low:+.2f} to {high:+.2f}"
    print(f"\nGain: {100 * fit.gain:+.2f} percentage points ({interval}).")
    if low > 0:
        print(f"The new table is better. Add --crowd {fit.output} to oracle install to use it.")
    else:
        print("The new table is not clearly better. Keep the shipped one, or collect more games.")
