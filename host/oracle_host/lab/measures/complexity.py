"""Algorithmic complexity by block decomposition, from the published tables that pybdm ships."""

import gzip
import importlib.util
import math
import pickle
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy as np

from oracle_host.lab.measures.catalogue import Measure
from oracle_host.lab.measures.prefixes import Integers, Symbols, Values

BLOCK = 12
TABLE_MEGABYTES = {2: 1, 4: 150, 5: 350, 6: 400, 9: 650}  # in memory, by alphabet size
MEGABYTES_UNASKED = 10


def complexity_measure(alphabet_size: int, large_tables: bool) -> Measure:
    """The measure, or one that is always undefined and says why."""
    named = partial(Measure, "algorithmic_complexity", shortest=BLOCK)
    if alphabet_size not in TABLE_MEGABYTES:
        return named(None, undefined_when=f"no table is published for {alphabet_size} symbols")
    path = _table_path(alphabet_size)
    if path is None:
        return named(None, undefined_when='needs pip install ".[complexity]"')
    megabytes = TABLE_MEGABYTES[alphabet_size]
    if megabytes > MEGABYTES_UNASKED and not large_tables:
        return named(None, undefined_when=f"needs --complexity, and {megabytes} MB of memory")
    return named(partial(_decompose, path))


def _table_path(alphabet_size: int) -> Path | None:
    # pybdm is found but never imported: it needs pkg_resources, which setuptools has dropped.
    package = importlib.util.find_spec("pybdm")
    if package is None or package.origin is None:
        return None
    path = Path(package.origin).with_name("ctmdata") / f"ctm-b{alphabet_size}-d{BLOCK}.pkl.gz"
    return path if path.is_file() else None


@cache
def _load(path: Path) -> tuple[dict[str, float], float]:
    """The table, and the value of a block that it lacks: one bit above its largest, as in pybdm."""
    with gzip.open(path) as file:
        table = pickle.load(file)[(BLOCK,)]
    return table, max(table.values()) + 1


def _decompose(path: Path, symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    table, unlisted = _load(path)
    result = np.empty((len(symbols), len(lengths)))
    for row, sequence in enumerate(symbols):
        text = sequence.tobytes()
        uses: Counter[bytes] = Counter()
        added = [0.0]
        for stop in range(BLOCK, len(text) + 1, BLOCK):
            block = text[stop - BLOCK : stop]
            before = uses[block]
            uses[block] += 1
            added.append(math.log2(1 + 1 / before) if before else table.get(_key(block), unlisted))
        result[row] = np.cumsum(added)[lengths // BLOCK]
    return result


def _key(block: bytes) -> str:
    """The tables number symbols in order of first appearance."""
    used = bytes(dict.fromkeys(block))
    return block.translate(bytes.maketrans(used, b"0123456789"[: len(used)])).decode()
