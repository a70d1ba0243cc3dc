"""`oracle lab train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import ModelOption
from oracle_host.cli.options import JsonOption, examples
from oracle_host.cli.output import print_result, print_table, progress, say
from oracle_host.cli.sequence_options import with_layout
from oracle_host.errors import BadInputError, OracleError
from oracle_host.sequences import Layout, parse_alphabet

if TYPE_CHECKING:
    from oracle_host.lab.training.grading import Grade

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle lab train recordings/ -o weights/",
        "oracle lab train class-a.csv class-b.csv -o weights/ --model published --sweep 20",
    )
)
@with_layout
def train(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Sequence files, one per study, or folders of them."
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="DIR", help="Where to write the weights and learning curves."
        ),
    ],
    layout: Layout,
    model: ModelOption = None,
    alphabet: Annotated[
        str | None,
        typer.Option(
            metavar="SYMBOLS",
            help="presses, a range such as 1-10, or a list. Default: what each file uses.",
        ),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Steps of each fit. Default: the model's own."),
    ] = None,
    folds: Annotated[
        int, typer.Option(min=2, metavar="N", help="Folds of the cross-validation.")
    ] = 5,
    sweep: Annotated[
        int, typer.Option(min=0, metavar="TRIALS", help="First search for better hyperparameters.")
    ] = 0,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The random seed.")] = 0,
    keep_folds: Annotated[
        bool, typer.Option("--keep-folds", help="Also write each fold's weights.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Train the classifier on your own recordings."""
    _need_train_extra()
    from oracle_host.lab.training import people, run

    symbols = parse_alphabet(alphabet) if alphabet else None
    studies = people.read_studies(files, symbols, say, **layout)
    kinds = people.by_kind(studies, (model or "default").lower())
    if output.exists() and not output.is_dir():
        raise BadInputError(f"{output} is a file. Give -o a folder.")
    with progress("Training") as advance:
        result = run.train_weights(
            kinds, output, steps, folds, sweep, seed, keep_folds, say, advance
        )
    if as_json:
        print_result(result)
    else:
        _print_grades(result.rows)


def _need_train_extra() -> None:
    for name in ("jax", "optax", "optuna"):
        if find_spec(name) is None:
            raise OracleError(
                f'Training needs {name}. In the checkout, run: pip install ".[train]"'
            )


def _print_grades(grades: "list[Grade]") -> None:
    lines = [
        (one.study, one.alphabet, one.length, one.people, f"{one.accuracy:.1%}", f"{one.auc:.3f}")
        for one in grades
        if one.length in (20, 100)
    ]
    numeric = ["Length", "People", "Balanced accuracy", "AUC"]
    print_table(["Study", "Alphabet", *numeric], lines, numeric)
    print("\nEach person was judged by weights that had never seen them.")
