"""`score`, `duel` and `fit`: the machines on trial."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle.machines import NAMES
from oracle.tell import FEWEST_PRESSES
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_json, print_table, progress, say
from oracle_host.errors import BadInputError

if TYPE_CHECKING:
    from oracle_host.machines.fitting import Trial
    from oracle_host.machines.scoring import Score

app = typer.Typer()

MOST_PLAYS = 100_000_000

CrowdOption = Annotated[
    Path | None,
    typer.Option("--crowd", metavar="FILE", help="The veteran's crowd table, from oracle fit."),
]


@app.command(
    epilog=examples(
        "oracle score people.csv --machine veteran --first 100",
        "echo LRRLRLLRLRRRLLRLRLLR | oracle score -",
    )
)
def score(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="Sequences of presses, an archive, or - for stdin."),
    ],
    machine: Annotated[
        str, typer.Option("--machine", metavar="NAME", help=f"One of {', '.join(NAMES)}.")
    ] = NAMES[0],
    first: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use each row's first N presses only.")
    ] = None,
    crowd: CrowdOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay recorded people against a machine.

    Each row is a fresh game. A coin toss counts as half a hit.
    """
    from oracle_host.machines import scoring, tells
    from oracle_host.sequences import PRESSES, read_sequences

    machine = _one_of(NAMES, machine)
    table = _crowd_table(crowd, machine)
    rows = read_sequences(file, PRESSES).rows
    scores = []
    with progress("Replaying") as advance:
        for row in rows:
            scores.append(scoring.score(machine, row.symbols[:first], table))
            advance(len(scores), len(rows))
    accuracy, share_won = scoring.means(scores)
    if as_json:
        print_json(
            {
                "machine": machine,
                "first": first,
                "mean_accuracy": accuracy,
                "share_won": share_won,
                "rows": [
                    {"participant": row.participant, **_score_json(each)}
                    for row, each in zip(rows, scores, strict=True)
                ],
            }
        )
    elif len(rows) == 1:
        _print_verdict(machine, scores[0])
        if scores[0].presses >= FEWEST_PRESSES:
            print(tells.sentence(scores[0].tell))
    else:
        print_table(
            ["sequence", "participant", "presses", "guessed"],
            (
                (number, row.participant or "", each.presses, f"{each.accuracy:.1%}")
                for number, (row, each) in enumerate(zip(rows, scores, strict=True), start=1)
            ),
            numeric=["sequence", "presses", "guessed"],
        )
        print(
            f"\n{machine} guessed {accuracy:.2%} of presses, as a mean over {len(rows):,} rows, "
            f"and would win {share_won:.0%} of these games."
        )


def _score_json(score: "Score") -> dict[str, object]:
    return {
        "presses": score.presses,
        "hits": score.hits,
        "accuracy": score.accuracy,
        "p_value": score.p_value,
        "differs_from_chance": score.differs_from_chance,
        "tell": asdict(score.tell) if score.tell else None,
    }


def _print_verdict(machine: str, score: "Score") -> None:
    print(f"{machine} guessed {score.hits:,.1f} of {score.presses:,} ({score.accuracy:.2%}).")
    p_value = "p < 0.001" if score.p_value < 0.001 else f"p = {score.p_value:.3f}"
    if not score.differs_from_chance:
        print(
            f"That does not differ from chance ({p_value}): coin flips could well score the same."
        )
    elif score.accuracy > 0.5:
        print(f"That is above chance ({p_value}): these presses have a pattern.")
    else:
        print(f"That is below chance ({p_value}): these presses outwit the machine.")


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
    plays: Annotated[int, typer.Option(min=1, metavar="N", help="Plays in a game.")] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Seeds every coin toss.")] = 0,
    crowd: CrowdOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set two machines against each other.

    One tries to match and the other to differ, and they swap after each game. `coin` is a fair
    coin, and `recipe` is Shannon's own way to beat his machine.
    """
    from dataclasses import asdict

    from oracle_host.machines import umpire
    from oracle_host.machines.opponents import CONTESTANTS, contestant

    a, b = _one_of(CONTESTANTS, a), _one_of(CONTESTANTS, b)
    if games * plays > MOST_PLAYS:
        raise BadInputError(f"A duel has at most {MOST_PLAYS:,} plays. Lower --games or --plays.")
    table = _crowd_table(crowd, a, b)
    with progress("Playing") as advance:
        result = umpire.duel(
            contestant(a, table), contestant(b, table), games, plays, seed, advance
        )
    if as_json:
        print_json({"a": a, "b": b, "games": games, "plays": plays, "seed": seed, **asdict(result)})
        return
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
def fit(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Pulled archives, or sequences of presses."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="The crowd file to write.")
    ],
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from nothing, not from the shipped table.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Refit the veteran's crowd table to your own visitors.

    Reports the gain over the shipped table on players whom the fit left out. Take the result to
    the table with `oracle install --crowd OUT`.
    """
    from oracle.machines.crowd import SHIPPED, crowd_id
    from oracle_host.files.crowd import check_destination, save_crowd
    from oracle_host.machines import fitting
    from oracle_host.machines.regression import BLANK

    check_destination(output)
    games, found = fitting.sample(fitting.read_games(files))
    if found > len(games):
        say(f"Using a random sample of {len(games):,} of the {found:,} games.")
    with progress("Fitting") as advance:
        table, trial = fitting.fit_and_try(games, BLANK if fresh else SHIPPED, advance)
    summary = {
        "games_found": found,
        "games": len(games),
        "players": trial.players,
        "notebook_accuracy": trial.notebook,
        "shipped_accuracy": trial.shipped,
        "fitted_accuracy": trial.fitted,
        "gain": trial.gain,
        "gain_interval": trial.gain_interval,
    }
    save_crowd(output, table, summary)
    if as_json:
        print_json({"output": str(output), "crowd_id": crowd_id(table), **summary})
    else:
        _print_trial(len(games), trial, output)
    say(f"Wrote crowd table {crowd_id(table)} to {output}.")


def _print_trial(games: int, trial: "Trial", output: Path) -> None:
    print(
        f"{games:,} games by {trial.players:,} players, each scored by a fit that left them out:\n"
    )
    print_table(
        ["machine", "guessed"],
        [
            ("notebook", f"{trial.notebook:.2%}"),
            ("veteran, shipped table", f"{trial.shipped:.2%}"),
            ("veteran, new table", f"{trial.fitted:.2%}"),
        ],
        numeric=["guessed"],
    )
    low, high = (100 * end for end in trial.gain_interval)
    print(f"\nGain: {100 * trial.gain:+.2f} points (95% interval {low:+.2f} to {high:+.2f}).")
    if low > 0:
        print(f"The new table is better. Add --crowd {output} to oracle install to use it.")
    else:
        print("The new table is not clearly better. Keep the shipped one, or collect more games.")


def _one_of(names: tuple[str, ...], given: str) -> str:
    if given.lower() not in names:
        raise BadInputError(f"No machine is called {given!r}. Choose from {', '.join(names)}.")
    return given.lower()


def _crowd_table(path: Path | None, *machines: str) -> bytes:
    from oracle_host.files.crowd import load_crowd

    if path is None:
        return b""
    if "veteran" not in machines:
        raise BadInputError("Only the veteran uses --crowd. Choose that machine, or leave it out.")
    return load_crowd(path)
