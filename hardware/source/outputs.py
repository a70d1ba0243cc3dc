"""Every generated file, by its path in the hardware folder."""

from collections import Counter

from hardware.source import board_picture, circuits, cut_files, desk_case, lists, pictures
from hardware.source.console.parts import parts
from hardware.source.console.pieces import Console, coin, fit_test
from hardware.source.console.steps import walk
from hardware.source.paints import Paints
from hardware.source.parameters import Parameters
from hardware.source.shapes import Plane
from oracle_host.artwork import publish
from oracle_host.exhibit.exhibit import Exhibit


def drawn(made: Parameters) -> dict[str, bytes]:
    """What a builder orders and cuts from."""
    files = {
        "desk/breadboard.svg": board_picture.desk_board(),
        "desk/connections.csv": lists.breadboard(),
    }
    coin_back = coin(made.letters[1], Plane.across(0, 0, 0), made.plywood)
    cut = {
        f"console/cut/{name}": cut_files.sheets(pieces, made.kerf)["plywood-1"]
        for name, pieces in (("fit-test", fit_test(made)), ("coin-back", [coin_back]))
    }
    for build, circuit, model in (
        ("console", circuits.CONSOLE, parts(Console(made))),
        ("desk", circuits.DESK, desk_case.parts(made)),
    ):
        sheets = cut_files.sheets(model, made.kerf)
        cut |= {f"{build}/cut/{name}": sheet for name, sheet in sheets.items()}
        counted = Counter([*(part.item for part in model), *(n.split("-")[0] for n in sheets)])
        files[f"{build}/parts.csv"] = lists.parts(build, circuit, counted)
    for name, sheet in cut.items():
        files |= {f"{name}.dxf": cut_files.dxf(sheet), f"{name}.svg": cut_files.svg(sheet)}
    return {name: text.encode() for name, text in files.items()}


def printed() -> dict[str, bytes]:
    """As `oracle artwork` draws them by default."""
    console, desk = publish.drawn(Exhibit.of()), publish.drawn(Exhibit.of({"LAYOUT": "desk"}))
    kept = {name for name in console if name.endswith(".pdf")} - {"led-proof.pdf"}
    files = {f"print/{name}": console[name] for name in (*kept, "wall-label.svg")}
    return files | {"desk/overlay.pdf": desk["case-overlay.pdf"]}


def pictured(made: Parameters) -> dict[str, bytes]:
    console = Console(made)
    paints = Paints()
    files = {
        "console/console.png": pictures.finished(parts(console), paints),
        "console/sheets.png": pictures.nested(cut_files.sheets(parts(console), made.kerf)),
        "desk/case.png": pictures.apart(desk_case.parts(made), paints),
    }
    for number, (step, fittings) in enumerate(walk(console), start=1):
        files[f"console/steps/{number:02}-{step.name}.png"] = pictures.step(step, fittings, paints)
    return files
