"""Redraws the controller board, checks it with KiCad 9, and exports it. Nothing is written if
KiCad's electrical or design rule check reports anything."""

import argparse
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import micropython

from hardware.source.netlist import DesignError
from hardware.source.pcb import project
from hardware.source.pcb.placement import NAME

ROOT = Path(__file__).parents[3]
SCHEMATIC, BOARD = f"{NAME}.kicad_sch", f"{NAME}.kicad_pcb"
_LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.Silkscreen,B.Silkscreen,Edge.Cuts"
_STRICT = "--severity-all --exit-code-violations --output report.txt"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.source.pcb", description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "hardware/pcb", metavar="DIR")
    parser.add_argument(
        "--python", default="/usr/bin/python3", help="the Python that has KiCad's pcbnew and numpy"
    )
    arguments = parser.parse_args()
    if not shutil.which("kicad-cli"):
        sys.exit("kicad-cli is not on PATH. Install KiCad 9 (on Debian 12, from the backports).")
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            written = [*_draw(folder, arguments.python), *_export(folder)]
        except DesignError as error:
            sys.exit(f"Nothing was written. {error}")
        arguments.output.mkdir(parents=True, exist_ok=True)
        for file in written:
            print(shutil.copyfile(folder / file, arguments.output / file))
    print("KiCad's ERC and DRC report nothing.", file=sys.stderr)


def _draw(folder: Path, python: str) -> list[str]:
    texts = project.files()
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    _kicad(folder, f"sch erc {_STRICT} {SCHEMATIC}")
    _kicad(folder, f"sch export netlist --output netlist {SCHEMATIC}")
    # KiCad's Python reads the firmware's pins too, and lacks the one library that those import.
    shutil.copytree(Path(micropython.__file__).parent, folder / "micropython")
    _run(folder, [python, "-m", "hardware.source.pcb.layout", "netlist", BOARD])
    _kicad(folder, f"pcb drc --schematic-parity --all-track-errors {_STRICT} {BOARD}")
    return [*texts, BOARD]


def _export(folder: Path) -> list[str]:
    gerbers = f"--layers {_LAYERS} --subtract-soldermask --use-drill-file-origin"
    _kicad(folder, f"pcb export gerbers {gerbers} --output fab/ {BOARD}")
    drills = "--drill-origin plot --excellon-separate-th"
    _kicad(folder, f"pcb export drill {drills} --output fab/ {BOARD}")
    with zipfile.ZipFile(folder / "gerbers.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted((folder / "fab").iterdir()):
            archive.write(path, path.name)
    _kicad(folder, f"sch export pdf --output schematic.pdf {SCHEMATIC}")
    drawing = "--mode-single --layers F.Silkscreen,F.Mask,Edge.Cuts --black-and-white"
    fitted = "--page-size-mode 2 --exclude-drawing-sheet"
    _kicad(folder, f"pcb export svg {drawing} {fitted} --output assembly.svg {BOARD}")
    _kicad(folder, f"pcb render --width 1000 --height 1000 --output board.png {BOARD}")
    return ["gerbers.zip", "schematic.pdf", "assembly.svg", "board.png"]


def _kicad(folder: Path, arguments: str) -> None:
    _run(folder, ["kicad-cli", *arguments.split()])


def _run(folder: Path, command: list[str]) -> None:
    report = folder / "report.txt"
    report.write_text("")
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "firmware/lib")))}
    run = subprocess.run(
        command, cwd=folder, env=os.environ | paths, capture_output=True, text=True
    )
    if run.returncode:
        said = run.stdout + run.stderr + report.read_text(encoding="utf-8")
        raise DesignError(f"{' '.join(command[:3])} failed:\n{said}")


if __name__ == "__main__":
    main()
