"""What the archive cannot know by itself, each with the commands that settle it."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field

from oracle_host.archive import decisions
from oracle_host.archive.ledger import BY_HAND, LOGGED, LOST, Ledger
from oracle_host.archive.points import Points, add_up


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
    """`ledgers` are those of all the archive's exhibits."""
    apart = {d.table_id: d.stint for d in decisions.standing(archive) if d.kind == decisions.APART}
    questions: list[Question] = []
    for ledger in sorted(ledgers, key=lambda each: -each.exhibit.parts[0].stint.id):
        questions += _about_a_shared_id(ledger)
        settled_up_to = max(apart.get(table, 0) for table in ledger.exhibit.table_ids)
        if ledger.exhibit.became:
            if ledger.exhibit.current.stint.id > settled_up_to:
                questions += _about_a_replacement(ledger)
        elif any(e.kind == BY_HAND and e.stint > settled_up_to for e in ledger.entries):
            taken = {q.other_table for q in questions} | {
                q.table for q in questions if q.other_table == ledger.exhibit.id
            }
            others = [o for o in ledgers if o is not ledger and o.exhibit.id not in taken]
            questions += _about_a_given_score(ledger, others)
    return questions


def combined_score(ledgers: list[Ledger], questions: list[Question]) -> Points:
    """What the tables in service show together, with points that two may share counted once."""
    shown = {each.exhibit.id: each.shown for each in ledgers if not each.exhibit.became}
    shared = (q.shared for q in questions if q.table in shown and q.other_table in shown)
    return add_up(shown.values()) - add_up(shared)


def loss_is_in_doubt(ledger: Ledger) -> bool:
    """Its lost points may belong to another table, whose Pico had this id by mistake."""
    return any(_about_a_shared_id(ledger))


def _about_a_replacement(ledger: Ledger) -> Iterator[Question]:
    exhibit = ledger.exhibit
    if exhibit.just_taken_over:
        stint = exhibit.current.stint.id
        yield Question(
            exhibit.id,
            None,
            f"A Pico was restored as table {exhibit.id}, and then as table {exhibit.became}. "
            "Which was right?",
            [
                Answer("The second", f"oracle decide move {stint} {exhibit.became}"),
                Answer("The first, so connect that Pico", f"oracle restore --table {exhibit.id}"),
                Answer("Both, because the first table closed", f"oracle decide apart {exhibit.id}"),
            ],
        )
    elif exhibit.public_games:
        yield Question(
            exhibit.id,
            None,
            f"The Pico of table {exhibit.id} became table {exhibit.became}. "
            "Who played its earlier games?",
            [
                Answer(
                    "Visitors to that table",
                    f"oracle decide continues {exhibit.became} {exhibit.id}",
                ),
                Answer("Staff, testing it", f"oracle decide bench {exhibit.id}"),
                Answer("Visitors to another exhibit", f"oracle decide apart {exhibit.id}"),
            ],
        )


def _about_a_given_score(ledger: Ledger, others: list[Ledger]) -> Iterator[Question]:
    given, exhibit = ledger.total(BY_HAND) + ledger.total(LOST) + ledger.owed, ledger.exhibit
    others = [
        other
        for other in others
        if other.shown and not other.exhibit.became
        if other.exhibit.pull.virtual == exhibit.pull.virtual
    ]
    if given.total > 0 and others:
        nearest = min(others, key=lambda other: abs((other.shown - given).total))
        table, other = exhibit.id, nearest.exhibit.id
        yield Question(
            table,
            other,
            f"Table {table} was given points by hand ({given}). Does it continue table {other}?",
            [
                Answer("Yes", f"oracle decide continues {table} {other}"),
                Answer("No", f"oracle decide apart {table}"),
            ],
            Points(
                max(0, min(given.player, nearest.shown.player)),
                max(0, min(given.machine, nearest.shown.machine)),
            ),
        )


def _about_a_shared_id(ledger: Ledger) -> Iterator[Question]:
    played = {entry.stint for entry in ledger.since_last_set.entries if entry.kind == LOGGED}
    for part in ledger.exhibit.parts:
        if part.overtaken and part.stint.id in played:
            yield Question(
                ledger.exhibit.id,
                None,
                f"Two Picos have used the id {part.table_id}. Where were the games of stint "
                f"{part.stint.id} played, from number {part.stint.start.next_game:,} on?",
                [
                    Answer("At another table", f"oracle decide move {part.stint.id} TABLE"),
                    Answer("At this one, so connect the Pico now in service", "oracle restore"),
                ],
            )
