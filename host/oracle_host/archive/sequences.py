"""The archive as a file of sequences, for `score`, `fit` and the lab."""

from collections.abc import Iterator
from pathlib import Path

from oracle_host.archive.database import open_archive
from oracle_host.archive.history import last_pulls, opening_game


def played_sequences(path: Path) -> Iterator[tuple[str, str]]:
    """Each game's label and presses, bench games aside. Real tables exclude virtual ones."""
    with open_archive(Path(path)) as archive:
        pulls = last_pulls(archive)
        real = [table for table, pull in pulls.items() if not pull.virtual]
        for table in real or pulls:
            for number, presses in archive.execute(
                "SELECT number, presses FROM games WHERE table_id = ? AND number >= ?"
                " ORDER BY number",
                (table, opening_game(archive, table)),
            ):
                yield f"{table}/{number}", presses
