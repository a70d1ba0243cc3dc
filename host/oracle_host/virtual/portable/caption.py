"""Says what the table is showing, for the page's caption and for screen readers.

It reads the running firmware and remembers nothing, so no sentence can outlast its moment.
"""

from __future__ import annotations

from oracle.play import PLAY, RESULT
from oracle_host.exhibit.verdict_figures import FAKE_SPOTTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from oracle.game import Game
    from oracle.result import Result
    from oracle.store.checkpoint import Checkpoint
    from oracle.table import Table
    from oracle.tell import Tell
    from oracle.verdict import Verdict

_FOR_STRANGERS = ("game_over", "last_player")  # scenes that must not say "you"


class Phrasebook:
    """One language's entries. `letters` are those on the buttons."""

    def __init__(self, entries: dict[str, str], letters: str) -> None:
        self.entries = entries
        self.letters = letters
        self.presses = 0  # the length of a game, as the firmware has it

    def __call__(self, entry: str, **blanks: object) -> str:
        text = self.entries[entry]
        blanks.update(left=self.letters[0], right=self.letters[1], presses=self.presses)
        for name, value in blanks.items():
            if isinstance(value, int):
                value = f"{value:,}".replace(",", self.entries["language.thousands"])
            text = text.replace("{" + name + "}", str(value))
        return text

    def record(self, length: int) -> str:
        """How often "spot the fake" is right, at the nearest measured length that is no longer."""
        measured = max(each for each in FAKE_SPOTTED if each <= length)
        return self("lesson.record", number=measured, right_picks=FAKE_SPOTTED[measured])

    def labels(self, machine: str) -> dict[str, str]:
        """The page's fixed words, for the machine that is playing."""
        labels = {entry: self(entry) for entry in self.entries}
        labels.update(how=self(machine + ".how"), credit=self(machine + ".credit"))
        labels["record"] = self.record(100)
        return labels


def caption(firmware: Table | None, say: Phrasebook, by_coin: bool) -> list[str]:
    """A headline, then the rest. With no firmware running, the mains is off."""
    if not firmware:
        return [say("workbench.mains_off"), ""]
    sentences = list((_coins_game if by_coin else _visit)(firmware, say))
    return [sentences[0], " ".join(sentences[1:])]


def _visit(firmware: Table, say: Phrasebook) -> Iterator[str]:
    play, game, scene = firmware.play, firmware.play.game, firmware.scene
    if scene == "self_test":
        yield say("workbench.self_test")
    elif play.phase == PLAY:
        outcome = "caption.guessed" if game.side == game.guess else "caption.fooled"
        yield say("caption.question" if play.asking else outcome)
        yield _score(game, say)
        yield say("caption.to_go", number=play.length - game.presses)
        if scene == "why":
            yield say("caption.why")
    elif play.phase == RESULT and play.result.finished and scene not in _FOR_STRANGERS:
        yield from _ending(play.result, say)
    else:
        yield from _at_rest(firmware, say)


def _coins_game(firmware: Table, say: Phrasebook) -> Iterator[str]:
    play, verdict = firmware.play, firmware.play.result.verdict
    yield _outcome(verdict, say) if verdict else say("caption.coin_playing")
    yield _score(play.game, say, "caption.coin_score")
    if verdict and verdict.human:
        yield say("caption.coin_caught")
    yield say("caption.coin_not_counted")


def _at_rest(firmware: Table, say: Phrasebook) -> Iterator[str]:
    totals, buttons, result = firmware.store.totals, firmware.buttons, firmware.play.result
    yield say("caption.invitation" if firmware.play.listening else "caption.game_over")
    if result.verdict and (result.finished or firmware.play.phase == RESULT):
        yield " ".join(
            [say("caption.last_game"), _score(result, say), _outcome(result.verdict, say)]
        )
    else:
        yield say("exhibit.rule")
    yield (
        say("caption.score_lost") if totals.score_lost else _score(totals, say, "caption.lifetime")
    )
    for side, switch in enumerate((buttons.left, buttons.right)):
        if switch.stuck:
            yield say("caption.stuck", side=say.letters[side])
    if not firmware.store.saving:
        yield say("caption.not_saving")


def _ending(result: Result, say: Phrasebook) -> Iterator[str]:
    if not (verdict := result.verdict):
        yield say("caption.game_over")
        return
    yield _outcome(verdict, say)
    yield say("caption.game_over")
    yield say("caption." + ("you_win" if result.lead > 0 else "it_wins" if result.lead else "draw"))
    yield _score(result, say)
    if verdict.tell:
        yield _tell(verdict.tell, say)
    yield say("caption.rarity" if verdict.human else "caption.no_proof", number=verdict.one_in)
    if result.tenths_beaten() is not None:
        yield say("caption.place", beaten=result.beaten, rivals=result.rivals)


def _score(of: Game | Result | Checkpoint, say: Phrasebook, entry: str = "caption.score") -> str:
    return say(entry, player=of.player_points, machine=of.machine_points)


def _outcome(verdict: Verdict, say: Phrasebook) -> str:
    return say("caption.human" if verdict.human else "caption.passed")


def _tell(tell: Tell, say: Phrasebook) -> str:
    """With the counts that the LEDs show: pooled for a run of one side, or else its own."""
    side, run, mirror = (
        "".join(say.letters[sides.index(press)] for press in presses)
        for presses, sides in ((tell.then, "LR"), (tell.after, "LR"), (tell.after, "RL"))
    )
    if len(set(run)) == 1:
        entry = "caption.tell_stay" if side in run else "caption.tell_switch"
        return say(entry, run=run, mirror=mirror, times=tell.times, of=tell.of)
    entry = "caption.tell_run" if run else "caption.tell_side"
    return say(entry, run=run, side=side, times=tell.own_times, of=tell.own_of)
