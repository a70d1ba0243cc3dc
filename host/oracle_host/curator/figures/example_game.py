"""One typical game, press by press, with the bands as they stood for each guess."""

from dataclasses import dataclass

from oracle import machines
from oracle.machines.machine import Why
from oracle.machines.notebook import LONGEST
from oracle_host.archive.analysis import DECIDERS, decider_of
from oracle_host.curator.batch import Batch
from oracle_host.curator.flags import flag
from oracle_host.curator.games import Game
from oracle_host.machines.replay import odds_before_each


@dataclass(frozen=True)
class Move:
    press: str
    guess: str
    decided_by: str
    band: int  # the one that decided, from the top; negative if none did
    grains: list[list[int]]  # Left then Right, for each band
    odds: int  # the chance of guessing Right, in quarters
    consulted: int  # the situation that the machine was in, even if it tossed a coin

    @property
    def hit(self) -> bool:
        return self.press == self.guess


@dataclass(frozen=True)
class ExampleGame:
    game: Game
    bands: int
    moves: list[Move]

    @property
    def has_contexts(self) -> bool:
        """Else its bands are the eight situations of Shannon's machine and SEER."""
        return self.bands == LONGEST + 1

    @property
    def telling_move(self) -> int:
        """The one to show on paper: a firm hit, for choice after falling past two bands."""

        def worth(at: int) -> tuple[bool, int, int]:
            move = self.moves[at]
            if move.band < 0:
                return False, -self.bands, at
            left, right = move.grains[move.band]
            return move.hit, -abs(move.band - 2), abs(left - right)

        return max(range(len(self.moves)), key=worth)


def replay_typical(games: list[Game], accuracy: float, crowds: dict[int, bytes]) -> ExampleGame:
    """For choice, a finished game with no flag, on which the machine scored its average."""
    flagged = dict(zip(games, flag(Batch.of(games)).any, strict=True))
    game = min(
        games,
        key=lambda game: (
            game.ending != "finished",
            flagged[game],
            abs(game.machine_points / len(game.presses) - accuracy),
        ),
    )
    machine, why, moves = machines.create(game.machine, crowds.get(game.crowd, b"")), Why(), []
    for turn, odds in enumerate(odds_before_each(machine, game.presses, game.guesses)):
        machine.explain(why)
        played = game.presses[turn], game.guesses[turn], DECIDERS[decider_of(machine, why)]
        grains = [list(why.grains[2 * band : 2 * band + 2]) for band in range(machine.rows)]
        moves.append(Move(*played, why.decider, grains, odds, why.consulted))
    return ExampleGame(game, machine.rows, moves)
