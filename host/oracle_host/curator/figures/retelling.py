"""One typical game, press by press, with the bands as they stood for each guess."""

from dataclasses import dataclass

from oracle import machines
from oracle.machines.notebook import LONGEST
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.flags import flag
from oracle_host.curator.reasons import Reasons


@dataclass(frozen=True)
class Move:
    press: str
    guess: str
    decided_by: str
    band: int  # the one that decided, from the top; negative if none did
    grains: list[int]  # Left then Right, for each band

    @property
    def hit(self) -> bool:
        return self.press == self.guess


@dataclass(frozen=True)
class Retelling:
    game: Game
    bands: int
    moves: list[Move]

    @property
    def has_contexts(self) -> bool:
        """Else its bands are the eight situations of Shannon's machine and SEER."""
        return self.bands == LONGEST + 1

    @property
    def telling_move(self) -> int:
        """The hit that the highest band called most firmly: the one to show on paper."""

        def worth(at: int) -> tuple[bool, int, int]:
            move = self.moves[at]
            if move.band < 0:
                return False, -self.bands, at
            left, right = move.grains[2 * move.band : 2 * move.band + 2]
            return move.hit, -move.band, abs(left - right)

        return max(range(len(self.moves)), key=worth)


def retell_typical(games: list[Game], accuracy: float, reasons: Reasons) -> Retelling | None:
    """For choice, a finished game with no flag, on which the machine scored its average."""
    games = list(filter(reasons.known_for, games))
    if not games:
        return None
    flagged = dict(zip(games, flag(Batch.of(games)).any, strict=True))
    game = min(
        games,
        key=lambda game: (
            game.ending != "finished",
            flagged[game],
            abs(game.machine_points / len(game.presses) - accuracy),
        ),
    )
    bands = machines.create(game.machine).rows
    moves = [
        Move(press, guess, decided_by, why.decider, list(why.grains[: 2 * bands]))
        for press, guess, (decided_by, why) in zip(
            game.presses, game.guesses, reasons.of(game), strict=True
        )
    ]
    return Retelling(game, bands, moves)
