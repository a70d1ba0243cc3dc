"""The LEDs' words in an install: those that are asked for, or else those that the table has."""

from collections.abc import Sequence
from pathlib import Path

from oracle.display import words
from oracle.link import codec
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import words_file
from oracle_host.link import requests
from oracle_host.link.connection import Connection, RefusedError


def chosen_words(names: Sequence[str | Path]) -> bytes | None:
    """None if no language is named, which differs from choosing English: that is empty."""
    return words_file(read_languages(names)) if names else None


def installed_words(link: Connection) -> bytes:
    file = b""
    try:
        while piece := requests.read(link, codec.WORDS, len(file), codec.MOST_READ):
            file += piece
    except RefusedError:
        return b""  # firmware 1.0.0, which has only English
    try:
        if file:
            words.load(file)
    except ValueError:
        raise BadInputError(
            "The language file on the table does not work with this firmware, so nothing was "
            "changed. Give --words with an up-to-date file, or --words en for English."
        ) from None
    return file
