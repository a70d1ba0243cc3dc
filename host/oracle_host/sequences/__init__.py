"""People's sequences, from tables, workbooks, plain text, stdin and pulled archives."""

from oracle_host.sequences.alphabets import DIGITS, PRESSES, Alphabet, parse_alphabet
from oracle_host.sequences.options import Layout, Limits
from oracle_host.sequences.reader import Source, files_in, read_sequences
from oracle_host.sequences.rows import People, Sequences, as_presses, as_sequences
from oracle_host.sequences.symbols import Row

__all__ = [
    "DIGITS",
    "PRESSES",
    "Alphabet",
    "Layout",
    "Limits",
    "People",
    "Row",
    "Sequences",
    "Source",
    "as_presses",
    "as_sequences",
    "files_in",
    "parse_alphabet",
    "read_sequences",
]
