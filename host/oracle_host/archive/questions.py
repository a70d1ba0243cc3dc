"""What the archive cannot know by itself, each with the commands that settle it."""

import sqlite3
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field

from oracle_host.archive import decisions
from oracle_host.archive.ledger import BY_HAND, Ledger
from oracle_host.archive.points import Points, add_up
from oracle_host.archive.tables import ArchivedTable


@dataclass(frozen=True)
class Answer:
    meaning: str
    command: str


@dataclass(frozen=True)
class Question:
    table: str
    other_table: str | None
    text: str
    answers: list[Answer]
    shared: Points = field(default_factory=Points)  # what both scores may be counting


def open_questions(archive: sqlite3.Connection, ledgers: list[Ledger]) -> list[Question]:
    """`ledgers` are those of all the archive's tables."""
    apart = {d.table_id: d.stint for d in decisions.standing(archive) if d.kind == decisions.APART}
    questions: list[Question] = []
    for ledger in sorted(ledgers, key=lambda each: -each.table.parts[0].stint.id):
        table = ledger.table
        settled = max(apart.get(each, 0) for each in table.table_ids)
        unsettled = {
            p.stint.id for p in table.parts if p.stint.id > settled and not p.stint.took_over
        }
        questions += _about_a_shared_id(ledger)
        if table.became and table.current.stint.id > settled:
            questions += _about_games_left_behind(table)
        elif any(entry.kind == BY_HAND and entry.stint in unsettled for entry in ledger.entries):
            asked = {table.id, *(question.table for question in questions)}
            others = [each for each in ledgers if each.table.id not in asked]
            questions += _about_a_given_score(ledger, others)
    return questions


def combined_score(ledgers: list[Ledger], questions: list[Question]) -> Points:
    """What the tables in service show together, with points that two may share counted once."""
    shown = {each.table.id: each.shown for each in ledgers if not each.table.became}
    shared = (q.shared for q in questions if q.table in shown and q.other_table in shown)
    return add_up(shown.values()) - add_up(shared)


def _about_games_left_behind(table: ArchivedTable) -> Iterator[Question]:
    left, now = table.id, table.became
    if table.service[0].stint.took_over:
        answers = {f"Visitors to table {now}": f"decide move {table.current.stint.id} {now}"}
    else:
        answers = {
            f"Visitors to table {now}": f"decide continues {now} {left}",
            "Staff, testing it": f"decide bench {left}",
        }
    answers[f"Visitors to table {left}, which has closed"] = f"decide apart {left}"
    answers["It should have stayed where it was, so connect it"] = f"restore --table {left}"
    if any(part.first_public_game < part.stint.end.next_game for part in table.service):
        text = f"The Pico of table {left} now serves table {now}. Who played its earlier games?"
        yield Question(left, None, text, _commands(answers))


def _about_a_given_score(ledger: Ledger, others: list[Ledger]) -> Iterator[Question]:
    given, table = ledger.total(BY_HAND), ledger.table
    others = [o for o in others if o.shown and o.table.in_use and o.table.virtual == table.virtual]
    if given.total <= 0 or not others:
        return
    text = f"Table {table.id} was given points by hand ({given}). Does it continue another table?"
    yes = {f"Yes, {o.table.label}": f"decide continues {table.id} {o.table.id}" for o in others}
    answers = _commands(yes | {"No": f"decide apart {table.id}"})
    if len(others) > 1:
        yield Question(table.id, None, text, answers)
    else:
        both = zip(astuple(given), astuple(others[0].shown), strict=True)
        shared = Points(*(max(0, min(pair)) for pair in both))
        yield Question(table.id, others[0].table.id, text, answers, shared)


def _about_a_shared_id(ledger: Ledger) -> Iterator[Question]:
    """It takes a Pico that was given another's id, by firmware before 2.0, or a copied flash."""
    for stint in (part.stint for part in ledger.doubtful):
        text = (
            f"Two Picos have used the id {stint.pico}. Where were the games of stint "
            f"{stint.id} played, from number {stint.start.next_game:,} on?"
        )
        answers = {
            "At another table": f"decide move {stint.id} TABLE",
            "At this one, so connect the Pico now in service": "restore",
        }
        yield Question(ledger.table.id, None, text, _commands(answers))


def _commands(answers: dict[str, str]) -> list[Answer]:
    return [Answer(meaning, f"oracle {command}") for meaning, command in answers.items()]
