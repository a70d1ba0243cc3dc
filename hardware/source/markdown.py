"""Fills in the pages whose figures are calculated. Their words are in the pages folder."""

from collections.abc import Iterable
from pathlib import Path


def page(name: str, **figures: object) -> str:
    return (Path(__file__).parent / "pages" / name).read_text(encoding="utf-8").format(**figures)


def rows(table: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in table)
