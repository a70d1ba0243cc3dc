"""What the LEDs say. English is built in; `oracle install --words` adds a file of languages.

In any language, an entry has room for as many lines as it has here.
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
    "all_time": "ALL TIME\nPOINTS",
    "players": "PLAYERS",
    "machine": "MACHINE",
    "prompt": "PRESS",
    "question": "CAN YOU\nPASS FOR\nA COIN?",
    "how": "PRESS\n{number}\nTIMES AT\nRANDOM",
    "its_aim": "IT TRIES\nTO GUESS\nYOUR\nMOVES",
    "example": "DEMO",
    "guessed": "GOT YOU",
    "fooled": "FOOLED IT",
    "to_go": "{number} TO GO",
    "why_run": "IT SAID {side}\nAS YOU DID\nAFTER {run}",
    "why_all": "IT SAID {side}\nAS YOU DID\nBEFORE",
    "why_situation": "IT SAID {side}\nBY YOUR\nPATTERNS",
    "why_crowd": "IT SAID {side}\nAS MOST\nPEOPLE DO",
    "why_coin": "IT SAID {side}\nBY A COIN\nTOSS",
    "new_game": "NEW\nGAME",
    "go_on": "GO ON",
    "you_win": "YOU WIN",
    "it_wins": "IT WINS",
    "draw": "A DRAW",
    "caught": "CAUGHT!\nYOU ARE\nHUMAN",
    "passed": "YOU PASS\nFOR A\nCOIN!",
    "passed_anyway": "BUT YOU\nPASS FOR\nA COIN!",
    "tell_side": "YOU KEPT\nPRESSING\n{side}",
    "tell_switch": "YOU\nSWITCHED\nSIDES",
    "tell_stay": "YOU KEPT\nTHE SAME\nSIDE",
    "tell_run_switch": "AFTER {number}\nALIKE YOU\nSWITCHED",
    "tell_run_stay": "AFTER {number}\nALIKE YOU\nSTAYED",
    "tell_run": "AFTER {run}\nYOU\nPRESSED {side}",
    "times": "{number} OF {whole}\nTIMES",
    "no_habit": "NO HABIT\nFOUND",
    "rarity": "ONLY 1 IN\n{number}\nCOINS\nLOOKS SO\nHUMAN",
    "place": "YOU BEAT\n{number} OF 10\nRECENT\nPLAYERS",
    "finished": "FINISHED",
    "game_over": "GAME\nOVER\nLET GO",
    "last_player": "LAST\nPLAYER:",
    "last_caught": "CAUGHT",
    "last_passed": "PASSED",
    "stuck": "{side} IS\nSTUCK",
    "not_saving": "NOT\nSAVING",
}


def load(file: bytes) -> list[Words]:
    """A JSON list of languages, the main one first. Raises ValueError if it cannot be shown."""
    languages: list[Words] = json.loads(file.decode())
    try:
        for words in languages:
            for key in ENGLISH:
                text = words[key].format(left="", right="", side="", run="", number="", whole="")
                SMALL.shape(text.replace("\n", ""))
        return [languages[0]] + languages[1:]
    except (AttributeError, IndexError, KeyError, TypeError):
        raise ValueError("not a list of languages")
