"""The order of the scenes. A new card is a file in scenes/ and a name in one of these lists."""

from __future__ import annotations

from oracle.display.scenes.demonstration import demonstration
from oracle.display.scenes.habit import habit
from oracle.display.scenes.invitation import invitation
from oracle.display.scenes.let_go import let_go
from oracle.display.scenes.lifetime import joining, lifetime
from oracle.display.scenes.paused import paused
from oracle.display.scenes.place import place
from oracle.display.scenes.trouble import trouble
from oracle.display.scenes.verdict import verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle.display import Scene
    from oracle.display.stage import Stage
    from oracle.display.words import Words

    Scenes = tuple[Callable[[Stage], Scene], ...]

AT_REST = (lifetime, trouble, invitation, trouble, demonstration, invitation, trouble)
PAUSED = (paused, trouble)
JUDGEMENT = (verdict, habit, place)
FAREWELL = (let_go, joining)


def at_rest(stage: Stage, invite: bool) -> Scene:
    if invite:
        yield from _run(stage, (invitation,), stage.languages[0])
    yield from _for_ever(stage, AT_REST)


def while_paused(stage: Stage) -> Scene:
    yield from _for_ever(stage, PAUSED)


def ending(stage: Stage) -> Scene:
    """The visitor's own cards come in every language, since they will not come round again."""
    if stage.play.result.judged:
        for scene in JUDGEMENT:
            for words in stage.languages:
                yield from _run(stage, (scene,), words)
    yield from _run(stage, FAREWELL, stage.languages[0])


def _for_ever(stage: Stage, scenes: Scenes) -> Scene:
    while True:
        for words in stage.languages:
            yield from _run(stage, scenes, words)


def _run(stage: Stage, scenes: Scenes, words: Words) -> Scene:
    stage.words = words
    for scene in scenes:
        stage.showing = scene
        yield from scene(stage)
