"""What the commands that use the archive share: opening it, and wording its decisions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from oracle_host.cli.output import progress, say
from oracle_host.files.places import archive_file

if TYPE_CHECKING:
    from sqlite3 import Connection

    from oracle_host.archive.decisions import Decision
    from oracle_host.archive.questions import Question
    from oracle_host.technician.connected import ConnectedTable
    from oracle_host.technician.health import Problem


def say_upgraded(backup: Path) -> None:
    say(f"The archive was upgraded to this release's format. The old one is kept as {backup}.")


@contextmanager
def opened_archive(chosen: Path | None) -> Iterator["Connection"]:
    from oracle_host.archive.database import open_archive

    with (
        _bar("Converting") as report,
        open_archive(archive_file(chosen), False, say_upgraded, report) as archive,
    ):
        yield archive


@contextmanager
def connected(port: str | None) -> Iterator["ConnectedTable"]:
    from oracle_host.technician.connected import connect

    with _bar("Filing games") as report, connect(port, say_upgraded, report) as table:
        yield table


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown only while there is work, so that it never covers a question."""
    with ExitStack() as shown:
        bars: list[Callable[[int, int], None]] = []

        def report(done: int, total: int) -> None:
            if done >= total:
                bars.clear()
                return shown.close()
            if not bars:
                bars.append(shown.enter_context(progress(label)))
            return bars[0](done, total)

        yield report


def print_health(problems: "list[Problem]") -> None:
    print(f"{'Health':11} {'needs attention' if problems else 'good'}")
    for problem in problems:
        print(f"  - {problem.message}")


def decision_line(decision: "Decision") -> str:
    if decision.undone:
        return f"Undid decision {decision.id}, which was: {decision.text}."
    undo = f"oracle decide undo {decision.id}"
    return f"Decision {decision.id}: {decision.text}. To take it back, run `{undo}`."


def say_questions(questions: Iterable["Question"], write: Callable[[str], None] = say) -> None:
    for question in questions:
        write(f"To settle: {question.text}")
        for answer in question.answers:
            write(f"  {answer.meaning}: {answer.command}")
