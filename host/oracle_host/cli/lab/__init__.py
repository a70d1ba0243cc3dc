"""`oracle lab`."""

import typer

from oracle_host.cli.lab import explain, identify, judge, measure, scan, train
from oracle_host.cli.options import examples

app = typer.Typer(
    help="Study how people fail at randomness.",
    epilog=examples("oracle lab measure people.csv"),
    no_args_is_help=True,
)
for command in (measure, judge, explain, scan, identify, train):
    app.add_typer(command.app)
