"""Installs the project into a clean environment outside the checkout, and uses it there.

python -m tools.check_install          # a wheel built from this checkout
python -m tools.check_install --git    # the last commit, by its git+file:// URL
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import venv
from http.client import HTTPConnection
from pathlib import Path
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


def install(folder: Path, from_git: bool) -> Path:
    """Returns the installed `oracle` command."""
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    source = f"git+{CHECKOUT.as_uri()}"
    if not from_git:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
        source = str(next(folder.glob("*.whl")))
    venv.create(folder / "venv")
    options = ["--no-compile", "--constraint", str(CHECKOUT / "constraints.txt")]
    subprocess.run([*pip, "--python", folder / "venv", "install", *options, source], check=True)
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "oracle"


def use(oracle: Path, folder: Path) -> None:
    os.environ["ORACLE_HOME"] = str(folder / "home")
    here = os.environ.copy()
    os.environ.pop("PYTHONPATH", None)  # it could lend the checkout's files to the installed copy

    def run(*arguments: str) -> str:
        command = [str(oracle), *arguments]
        return subprocess.check_output(command, cwd=folder, input=PRESSES, text=True)

    playing = [str(oracle), "play", "--no-browser"]
    with subprocess.Popen(playing, cwd=folder, stdout=subprocess.PIPE, text=True) as table:
        try:
            assert table.stdout
            page, port = (table.stdout.readline().split()[1] for _ in range(2))
            browser = HTTPConnection(urlsplit(page).netloc)
            browser.request("GET", "/")
            assert b"<script" in browser.getresponse().read()
            assert json.loads(run("pull", "--port", port, "--json"))["virtual"]
        finally:
            table.terminate()
    visit = [oracle.with_name("python"), "-c", A_VISIT]
    subprocess.run(visit, cwd=folder, input=PRESSES, text=True, check=True)
    run("report", "--table", "East hall", "-o", "report.html")
    assert "East hall" in (folder / "report.html").read_text(encoding="utf-8")
    (folder / "circuitpython.uf2").write_bytes(made_up_uf2())
    run("install", "--circuitpython", "circuitpython.uf2", "--fresh", "--output", "table.uf2")
    assert b"oracle.runner" in (folder / "table.uf2").read_bytes()
    for command in (["score", "-", "--json"], ["lab", "judge", "-", "--json"]):
        in_checkout = [sys.executable, "-m", "oracle_host", *command]
        expected = subprocess.check_output(in_checkout, env=here, input=PRESSES, text=True)
        assert run(*command) == expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true")
    from_git = parser.parse_args().git
    with tempfile.TemporaryDirectory() as name:
        use(install(Path(name), from_git), Path(name))
    print("Installed elsewhere, play, pull, report, install, score and lab judge all work.")


if __name__ == "__main__":
    main()
