"""How briefly a sequence can be written down."""

import zlib

import numpy as np

from oracle_host.lab.measures.prefixes import Integers, Symbols, Values, ratio


def lz76(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    pieces = [np.searchsorted(_piece_starts(sequence.tobytes()), lengths) for sequence in symbols]
    return np.array(pieces, float)


def _piece_starts(sequence: bytes) -> list[int]:
    starts, start = [], 0
    while start < len(sequence):
        starts.append(start)
        stop, earlier = start, 0
        while earlier >= 0 and stop < len(sequence):
            stop += 1
            earlier = sequence.find(sequence[start:stop], earlier, stop - 1)
        start = stop
    return starts


def compression(symbols: Symbols, alphabet_size: int, lengths: Integers) -> Values:
    """Deflate at a byte a symbol, without the header and checksum that would swamp a short text."""
    texts = [sequence.tobytes() for sequence in symbols + ord("0")]
    cuts = lengths.tolist()
    sizes = [[len(zlib.compress(text[:cut], wbits=-15)) for cut in cuts] for text in texts]
    return ratio(sizes, lengths)
