"""Says what the table is showing, for the page's caption and for screen readers.

It reads the running firmware and remembers nothing, so no sentence can outlast its moment.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

from oracle.play import PLAY, RESULT
from oracle.result import FEWEST_RIVALS
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import Language
from oracle_host.machines.tells import mirrored

if TYPE_CHECKING:
    from oracle.result import Result
    from oracle.table import Table

_Sentence = tuple[str, dict[str, object]]  # an entry under [caption], and its blanks


def caption(firmware: Table | None, exhibit: Exhibit, language: Language) -> str:
    """With no firmware running, the mains is off."""
    sentences = _sentences(firmware, exhibit.letters) if firmware else [("mains_off", {})]
    return " ".join(
        exhibit.words(language, f"caption.{name}", **blanks).text for name, blanks in sentences
    )


def _sentences(firmware: Table, letters: tuple[str, str]) -> Iterator[_Sentence]:
    play, game = firmware.play, firmware.play.game
    if firmware.scene == "self_test":
        yield "self_test", {}
    elif play.phase == RESULT:
        yield from _ending(play.result, letters)
    elif play.phase == PLAY:
        yield "paused" if play.paused else "guessed" if game.side == game.guess else "fooled", {}
        yield "score", {"player": game.player_points, "machine": game.machine_points}
        yield "to_go", {"number": play.length - game.presses}
    else:
        yield from _at_rest(firmware, letters)


def _at_rest(firmware: Table, letters: tuple[str, str]) -> Iterator[_Sentence]:
    totals, buttons = firmware.store.totals, firmware.buttons
    if totals.score_lost:
        yield "score_lost", {}
    else:
        yield "lifetime", {"player": totals.player_points, "machine": totals.machine_points}
    for letter, switch in zip(letters, (buttons.left, buttons.right), strict=True):
        if switch.stuck:
            yield "stuck", {"side": letter}
    if not firmware.store.saving:
        yield "not_saving", {}
    yield "invitation", {}


def _ending(result: Result, letters: tuple[str, str]) -> Iterator[_Sentence]:
    yield "game_over", {}
    winner = "you_win" if result.lead > 0 else "it_wins" if result.lead < 0 else "draw"
    yield winner if result.judged else "too_short", {}
    yield "score", {"player": result.player_points, "machine": result.machine_points}
    if not result.judged:
        return
    yield "not_luck" if result.beyond_luck else "maybe_luck", {}
    yield _tell(result, letters)
    if result.rivals >= FEWEST_RIVALS:
        yield "place", {"beaten": result.beaten, "rivals": result.rivals}


def _tell(result: Result, letters: tuple[str, str]) -> _Sentence:
    result = copy(result)  # the firmware looks for the tell a second later, and is not disturbed
    result.find_tell()
    if not (tell := result.tell):
        return "no_tell", {}
    lettered = str.maketrans("LR", "".join(letters))
    run, mirror = (presses.translate(lettered) for presses in (tell.after, mirrored(tell.after)))
    name = "tell_stay" if tell.then == tell.after[-1] else "tell_switch"
    return name, {"run": run, "mirror": mirror, "times": tell.times, "of": tell.of}
