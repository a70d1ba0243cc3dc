"""Redraws the hardware folder, all but the board's KiCad files."""

import argparse
import sys
from pathlib import Path

from hardware.source import outputs, parameters
from hardware.source.netlist import DesignError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m hardware.source", description=__doc__)
    parser.add_argument("--parameters", type=Path, default=parameters.FILE, metavar="TOML")
    parser.add_argument("--output", type=Path, default=parameters.FILE.parent, metavar="DIR")
    parser.add_argument("--no-pictures", action="store_true", help="they take a minute or two")
    arguments = parser.parse_args()
    try:
        made = parameters.read(arguments.parameters)
        files = outputs.drawn(made) | outputs.printed()
        if not arguments.no_pictures:
            files |= outputs.pictured(made)
    except DesignError as error:
        sys.exit(f"Nothing was written: {error}.")
    changed = 0
    for name, contents in sorted(files.items()):
        path = arguments.output / name
        if not path.exists() or path.read_bytes() != contents:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
            print(path)
            changed += 1
    print(f"{changed} of {len(files)} files changed.", file=sys.stderr)


if __name__ == "__main__":
    main()
