"""`oracle lab train`."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from oracle_host.cli.lab.classifier import refuse_too_many
from oracle_host.cli.options import JsonOption, YesOption, examples
from oracle_host.cli.output import confirm, print_json, print_table, progress, say
from oracle_host.errors import BadInputError, OracleError
from oracle_host.sequences import parse_alphabet

if TYPE_CHECKING:
    from oracle_host.lab.training.grading import Grade
    from oracle_host.lab.training.people import Study
    from oracle_host.lab.training.train import Trained

app = typer.Typer()


@app.command(
    epilog=examples(
        "oracle lab train recordings/ -o weights/",
        "oracle lab train class-a.csv class-b.csv -o weights/ --sweep 20",
    )
)
def train(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="A study a file, or folders of them.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="For the weights and curves.")
    ],
    alphabet: Annotated[
        str | None,
        typer.Option(metavar="SYMBOLS", help="presses, or digits. Default: what each file uses."),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="A fit's steps. Default: as shipped.")
    ] = None,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="For cross-validation.")] = 5,
    sweep: Annotated[
        int, typer.Option(min=0, metavar="TRIALS", help="First search for better settings.")
    ] = 0,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="For the folds, weights and batches.")
    ] = 0,
    keep_folds: Annotated[
        bool, typer.Option("--keep-folds", help="Also write each fold's weights.")
    ] = False,
    as_json: JsonOption = False,
    yes: YesOption = False,
) -> None:
    """Train the classifier on your own recordings."""
    _need_train_extra()
    from oracle_host.lab import weights_file
    from oracle_host.lab.training import people
    from oracle_host.lab.training import sweep as search
    from oracle_host.lab.training import train as lab
    from oracle_host.lab.training.recipe import RECIPES

    given = people.by_kind(
        people.read_studies(files, parse_alphabet(alphabet) if alphabet else None)
    )
    everyone = (person for studies in given.values() for one in studies for person in one.people)
    refuse_too_many(sum(len(row) for person in everyone for row in person), "Give fewer files.")
    kinds = {kind: lab.usable(studies, RECIPES[kind], folds) for kind, studies in given.items()}
    if output.exists() and not output.is_dir():
        raise BadInputError(f"{output} is a file. Give -o a folder.")
    if any(weights_file.path_in(output, kind).exists() for kind in kinds):
        confirm(f"Replace the weights in {output}?", yes)
    output.mkdir(parents=True, exist_ok=True)

    grades = []
    for kind, studies in kinds.items():
        recipe = replace(RECIPES[kind], steps=steps or RECIPES[kind].steps)
        _introduce(given[kind], studies, recipe.network.window)
        if sweep:
            recipe = search.sweep(recipe, studies, sweep, folds, seed, say)
            say("The sweep chose by fold 1, so the figures below flatter it a little.")
        with progress(f"Training on {kind}") as advance:
            trained = lab.train(recipe, studies, folds, seed, advance, say)
        _write(trained, kind, output, keep_folds)
        grades += trained.grades
    if as_json:
        written = [str(weights_file.path_in(output, kind)) for kind in kinds]
        print_json({"weights": written, "rows": [grade._asdict() for grade in grades]})
    else:
        _print_grades(grades)


def _need_train_extra() -> None:
    for name in ("jax", "optax", "optuna"):
        if find_spec(name) is None:
            raise OracleError(
                f'Training needs {name}. In the checkout, run: pip install ".[train]"'
            )


def _introduce(given: "list[Study]", kept: "list[Study]", window: int) -> None:
    for whole, study in zip(given, kept, strict=True):
        short = len(whole.people) - len(study.people)
        left_out = f" ({short} more made under {window} symbols)" if short else ""
        say(f"{study.name}, {study.alphabet.name}: {len(study.people)} people{left_out}")


def _write(trained: "Trained", kind: str, folder: Path, keep_folds: bool) -> None:
    from oracle_host.lab.pictures.curves import draw
    from oracle_host.lab.weights_file import save

    path, picture = save(trained.model, kind, folder), folder / f"{kind}-curves.png"
    if keep_folds:
        for number, model in enumerate(trained.fold_models, start=1):
            save(model, kind, folder / f"fold-{number}")
    draw(trained.curves, f"Learning to tell people's {kind} from a generator's", picture)
    say(f"Wrote {path} and {picture}")


def _print_grades(grades: "list[Grade]") -> None:
    lines = [
        (one.study, one.alphabet, one.length, one.people, f"{one.accuracy:.1%}", f"{one.auc:.3f}")
        for one in grades
        if one.length in (20, 100)
    ]
    numeric = ["Length", "People", "Balanced accuracy", "AUC"]
    print_table(["Study", "Alphabet", *numeric], lines, numeric)
    print("\nEach person was judged by weights that had never seen them.")
