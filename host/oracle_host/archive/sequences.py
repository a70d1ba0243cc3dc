"""The archive as a file of sequences, for `score`, `fit` and the lab."""

from collections.abc import Iterator
from pathlib import Path

from oracle_host.archive.database import check_soundness, open_archive
from oracle_host.archive.exhibits import read_exhibits
from oracle_host.archive.games import UNIQUE_NUMBER


def played_sequences(path: Path) -> Iterator[tuple[str, str]]:
    """Each game's label and presses, bench games aside. Real tables exclude virtual ones."""
    with open_archive(Path(path)) as archive:
        check_soundness(archive)
        exhibits = read_exhibits(archive)
        real = [exhibit for exhibit in exhibits if not exhibit.pull.virtual]
        for part in (part for exhibit in real or exhibits for part in exhibit.parts):
            stint = part.stint
            for number, presses in archive.execute(
                f"SELECT {UNIQUE_NUMBER}, presses FROM games"
                " WHERE table_id = ? AND number >= ? AND stint = ? ORDER BY number",
                (stint.table_id, part.first_public_game, stint.id),
            ):
                yield f"{stint.table_id}/{number}", presses
