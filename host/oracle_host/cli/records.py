"""What the commands that use the archive share: the table, its health and the decisions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from oracle_host.cli.output import progress, say

if TYPE_CHECKING:
    from oracle_host.archive.decisions import Decision
    from oracle_host.archive.questions import Question
    from oracle_host.technician.connected import ConnectedTable
    from oracle_host.technician.health import Problem


@contextmanager
def connected(port: str | None) -> Iterator["ConnectedTable"]:
    from oracle_host.technician.connected import connect

    with progress("Pulling") as report, connect(port, report) as table:
        yield table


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
