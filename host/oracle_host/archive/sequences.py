"""The archive as a file of sequences, for `score`, `fit` and the lab."""

from collections.abc import Iterator
from pathlib import Path

from oracle_host.archive.database import check_soundness, open_archive
from oracle_host.archive.tables import read_tables


def played_sequences(path: Path) -> Iterator[tuple[str, str]]:
    """Each game's label and presses, test games aside. Real tables exclude virtual ones."""
    with open_archive(Path(path)) as archive:
        check_soundness(archive)
        tables = read_tables(archive)
        real = [table for table in tables if not table.virtual]
        for part in (part for table in real or tables for part in table.parts):
            stint = part.stint
            for number, repeat, presses in archive.execute(
                "SELECT number, repeat, presses FROM games"
                " WHERE table_id = ? AND number >= ? AND stint = ? ORDER BY number",
                (stint.table_id, part.first_public_game, stint.id),
            ).fetchall():
                yield f"{stint.table_id}/{number}" + (f"/{repeat}" if repeat else ""), presses
