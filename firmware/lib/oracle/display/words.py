"""What the LEDs say. English is built in; `oracle install --words` adds a file of languages.

An entry is one or two lines, each as wide as a panel at most.
"""

from __future__ import annotations

import json

from oracle.display.font import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    Words = dict[str, str]

ENGLISH = {
    "left": "L",
    "right": "R",
    "you": "YOU",  # these two share the desk's panel, half each
    "it": "IT",
    "players": "PLAYERS",
    "machine": "MACHINE",
    "all_time": "ALL TIME\nPOINTS",
    "challenge": "CAN YOU\nFOOL IT?",
    "press": "PRESS\n{left} OR {right}",
    "be_random": "AT\nRANDOM",
    "length": "{number}\nTIMES",
    "rule": "IT TRIES\nTO GUESS",
    "demo": "JUST A\nDEMO",
    "paused": "PAUSED\n{number} TO GO",
    "restart": "RESTART\nHOLD {left}+{right}",
    "ending_soon": "ENDING\nSOON",
    "you_win": "YOU WIN",  # a first line, for one of the next two to follow
    "it_wins": "IT WINS",
    "draw": "A DRAW",
    "not_luck": "NOT LUCK",
    "maybe_luck": "BY LUCK?",
    "habit": "YOUR\nHABIT:",
    "times": "{number} OF {whole}\nTIMES",
    "no_habit": "NO HABIT\nFOUND",
    "you_beat": "YOU BEAT\n{number} OF 10",
    "rivals": "RECENT\nPLAYERS",
    "joining": "ALL TIME",  # a first line
    "let_go": "FINISHED\nLET GO",
    "stuck": "{side} IS\nSTUCK",
    "not_saving": "NOT\nSAVING",
}


def load(file: bytes) -> list[Words]:
    """A JSON list of languages, the main one first. Raises ValueError if it cannot be shown."""
    languages: list[Words] = json.loads(file.decode())
    try:
        for words in languages:
            for key in ENGLISH:
                text = words[key].format(left="", right="", side="", number="", whole="")
                SMALL.width(text.replace("\n", ""))
        return [languages[0]] + languages[1:]
    except (AttributeError, IndexError, KeyError, TypeError):
        raise ValueError("not a list of languages")
