"""Starts the `oracle` command from the Windows zip, or one of the jobs that are made of it."""

import io
import os
import shutil
import subprocess
import sys
import traceback
import webbrowser
from contextlib import redirect_stderr, redirect_stdout
from datetime import datetime
from pathlib import Path
from xml.sax.saxutils import escape

PROGRAM = Path(__file__).absolute().parent
# Beside the extracted folder, not in it, so that replacing that folder loses nothing.
DATA = PROGRAM.parent.parent / "Aaronson Oracle data"
TASK = "Aaronson Oracle"
ALERT = "Table needs attention.txt"
NEEDS_ATTENTION = 4


def oracle(*arguments: str) -> int:
    """Runs one command, and returns its exit code."""
    from oracle_host.cli.main import main

    try:
        main(list(arguments))
    except SystemExit as stop:
        return int(stop.code or 0)
    except ModuleNotFoundError as error:
        print(
            f"oracle: This needs {error.name}, which the Windows zip leaves out to stay small. "
            "Install the full tool, as docs/installing.md describes.",
            file=sys.stderr,
        )
        return 1
    return 0


def check_and_pull(options: list[str]) -> tuple[int, int]:
    """An exit code for the table's health, and one for the pull."""
    code = oracle("pull", "--check", *options)
    return (code, 0) if code == NEEDS_ATTENTION else (0, code)


def pull_and_report(data: Path, options: list[str]) -> int:
    archive, report = data / "archive.sqlite", data / "report.html"
    if not archive.exists():
        print(f"There is no archive in {data} yet. If you have one, copy it there.\n", flush=True)
    health, pulled = check_and_pull(options)
    reported = 0
    if archive.exists():
        reported = oracle("report", "--output", str(report))
        if not reported:
            webbrowser.open(str(report))
    if pulled:
        print("\nNO GAMES WERE PULLED. The reason is above.")
    elif health:
        print("\nTHE TABLE NEEDS ATTENTION. Its games were pulled; see Health above.")
    elif reported:
        print("\nThe games were pulled, but there is no new report. The reason is above.")
    else:
        print("\nAll is well.")
    return pulled or health or reported


def nightly(data: Path, options: list[str]) -> int:
    """Nobody is watching, so all output goes to a log, and a failure opens a note."""
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        print(f"--- {datetime.now():%Y-%m-%d %H:%M}")
        try:
            health, pulled = check_and_pull(options)
        except Exception:
            traceback.print_exc()
            health = pulled = 1
    data.mkdir(parents=True, exist_ok=True)
    with (data / "nightly.log").open("a", encoding="utf-8") as log:
        log.write(output.getvalue())
    if health or pulled:
        (data / ALERT).write_text(output.getvalue(), encoding="utf-8")
        webbrowser.open(str(data / ALERT))
    return pulled or health


def schedule(options: list[str]) -> int:
    """The task starts from this computer's own disk, so that it can say if the zip is gone."""
    folder = Path(os.environ["LOCALAPPDATA"], "aaronson-oracle")
    folder.mkdir(parents=True, exist_ok=True)
    job = shutil.copy(PROGRAM / "scheduled.cmd", folder)
    # With /s, cmd takes off only the outer quotes, and the inner ones protect an & in a path.
    command = " ".join(f'"{word}"' for word in (job, DATA.parent, *options))
    task = (
        (PROGRAM / "task.xml")
        .read_text(encoding="utf-8")
        .format(
            user=escape(f"{os.environ['USERDOMAIN']}\\{os.environ['USERNAME']}"),
            arguments=escape(f'/d /s /c "{command}"'),
        )
    )
    (folder / "task.xml").write_text(task, encoding="utf-16")
    if subprocess.call(["schtasks", "/Create", "/F", "/TN", TASK, "/XML", folder / "task.xml"]):
        print("\nTHE NIGHTLY PULL IS NOT SCHEDULED. The reason is above.")
        return 1
    print(
        "\nThe games will be pulled at 22:00 every night, and when you sign in. If this computer\n"
        "is asleep at 22:00, they are pulled when it wakes. Leave the table's cable plugged in.\n"
        f'To stop, delete "{TASK}" in Task Scheduler.'
    )
    return 0


def launch(arguments: list[str]) -> int:
    data = Path(os.environ.setdefault("ORACLE_HOME", str(DATA)))
    match arguments:
        case ["pull-and-report", *options]:
            sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
            return pull_and_report(data, options)
        case ["nightly", *options]:
            return nightly(data, options)
        case ["schedule", *options]:
            return schedule(options)
    return oracle(*arguments)


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
