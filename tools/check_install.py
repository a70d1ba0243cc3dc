"""Installs the project into a clean environment outside the checkout, and uses it there.

First from a wheel built from this checkout, and then from the last commit, by its git URL.

python -m tools.check_install
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.support.made_up import made_up_uf2

CHECKOUT = Path(__file__).resolve().parents[1]
PRESSES = "LRLRRLRLLRLRRLRLRLLR" * 5
A_VISIT = """
from oracle_host import api
with api.virtual_table({"NAME": "East hall"}, seed=1) as table:
    table.press(input())
    table.wait(7)
    assert table.pull().new_games == 1
"""


def pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*command, *arguments], check=True)


def use(oracle: Path, folder: Path) -> None:
    here = os.environ | {"ORACLE_HOME": str(folder / "home")}
    # PYTHONPATH could lend the checkout's files to the installed copy.
    elsewhere = {name: value for name, value in here.items() if name != "PYTHONPATH"}
    options: dict[str, Any] = {"cwd": folder, "env": elsewhere, "text": True}

    def run(*arguments: str, program: Path = oracle) -> str:
        return subprocess.check_output([program, *arguments], input=PRESSES, **options)

    playing = [oracle, "play", "--no-browser"]
    with subprocess.Popen(playing, stdout=subprocess.PIPE, **options) as table:
        try:
            assert table.stdout
            page, port = (table.stdout.readline().split()[1] for _ in range(2))
            browser = HTTPConnection(urlsplit(page).netloc)
            browser.request("GET", "/")
            assert b"<script" in browser.getresponse().read()
            assert json.loads(run("pull", "--port", port, "--json"))["virtual"]
        finally:
            table.terminate()
    run("-c", A_VISIT, program=oracle.with_name("python"))
    run("report", "--table", "East hall", "-o", "report.html")
    assert "East hall" in (folder / "report.html").read_text(encoding="utf-8")
    (folder / "circuitpython.uf2").write_bytes(made_up_uf2())
    run("install", "--circuitpython", "circuitpython.uf2", "--fresh", "--output", "table.uf2")
    assert b"oracle.runner" in (folder / "table.uf2").read_bytes()
    run("artwork", "print", "--words", "fr")
    assert (folder / "print/wall-label.pdf").exists()
    for command in (["score", "-", "--json"], ["lab", "judge", "-", "--json"]):
        in_checkout = [sys.executable, "-m", "oracle_host", *command]
        expected = subprocess.check_output(in_checkout, env=here, input=PRESSES, text=True)
        assert run(*command) == expected


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pip("wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
        venv.create(folder / "venv")
        oracle = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "oracle"
        inside = partial(pip, "--python", folder / "venv")
        sources = {"a wheel": next(folder.glob("*.whl")), "git": f"git+{CHECKOUT.as_uri()}"}
        for kind, source in sources.items():
            inside("install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source)
            (folder / kind).mkdir()
            use(oracle, folder / kind)
            inside("uninstall", "--yes", "aaronson-oracle")
            print(
                f"Installed from {kind}: play, pull, report, install, artwork, score and lab work."
            )


if __name__ == "__main__":
    main()
