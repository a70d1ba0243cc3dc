"""Each table's lifetime score, and whether its games add up to it."""

import sqlite3
from dataclasses import dataclass

from oracle_host.archive.ledger import OVERWRITTEN, Ledger, read_ledgers
from oracle_host.archive.notes import Episode, count_faults, read_episodes
from oracle_host.archive.points import Points
from oracle_host.archive.questions import Question, combined_score, open_questions
from oracle_host.archive.reconcile import Reconciliation, reconciliation
from oracle_host.archive.tables import ArchivedTable, first_public_games, replacements


@dataclass(frozen=True)
class Account:
    table: ArchivedTable
    ledger: Ledger
    balance: Reconciliation
    replaced: list[int | None]  # when its Pico was, each time; None if the date is unknown
    faults: int  # since opening
    episodes: list[Episode]  # of stuck switches, since opening

    @property
    def overwritten(self) -> int:
        """Games since opening that were overwritten or damaged before a pull."""
        return self.ledger.games(OVERWRITTEN)


@dataclass(frozen=True)
class Accounts:
    tables: list[Account]
    questions: list[Question]

    @property
    def score(self) -> Points:
        """Of the tables in service together; or of the one table, even if it is retired."""
        ledgers = [account.ledger for account in self.tables]
        return ledgers[0].shown if len(ledgers) == 1 else combined_score(ledgers, self.questions)

    @property
    def reconciled(self) -> bool:
        return all(account.balance.explained for account in self.tables)

    @property
    def overwritten(self) -> int:
        return sum(account.overwritten for account in self.tables)


def find_accounts(archive: sqlite3.Connection, tables: list[ArchivedTable]) -> Accounts:
    ledgers = {ledger.table.id: ledger for ledger in read_ledgers(archive)}
    reported = {table.id for table in tables}
    questions = open_questions(archive, list(ledgers.values()))
    return Accounts(
        [_account(archive, ledgers[table.id]) for table in tables],
        [question for question in questions if {question.table, question.other_table} & reported],
    )


def _account(archive: sqlite3.Connection, ledger: Ledger) -> Account:
    firsts = first_public_games(ledger.table).items()
    faults = sum(count_faults(archive, *first) for first in firsts)
    episodes = [each for first in firsts for each in read_episodes(archive, *first)]
    replaced = replacements(archive, ledger.table)
    return Account(ledger.table, ledger, reconciliation(ledger), replaced, faults, episodes)
