"""One typical game, press by press, with the bands as they stood for each guess."""

from dataclasses import dataclass

from oracle import machines
from oracle.machines.machine import COIN, EVEN
from oracle.machines.notebook import LONGEST
from oracle_host.curator.batch import Batch, Game
from oracle_host.curator.flags import flag
from oracle_host.curator.reasons import Reasons
from oracle_host.machines.replay import odds_before_each


@dataclass(frozen=True)
class Move:
    press: str
    guess: str
    decided_by: str
    band: int  # the one that decided, from the top; negative if none did
    grains: list[int]  # Left then Right, for each band
    odds: int = EVEN  # the chance of guessing Right, in quarters
    consulted: int = COIN  # the situation that the machine was in, even if it tossed a coin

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
        """The one to show on paper: a firm hit, for choice after falling past two bands."""

        def worth(at: int) -> tuple[bool, int, int]:
            move = self.moves[at]
            if move.band < 0:
                return False, -self.bands, at
            left, right = move.grains[2 * move.band : 2 * move.band + 2]
            return move.hit, -abs(move.band - 2), abs(left - right)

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
    machine = machines.create(game.machine)
    bands = machine.rows
    # Only the two old machines' odds are told, and those need no crowd table.
    each_odds = odds_before_each(machine, game.presses, game.guesses)
    moves = [
        Move(press, guess, name, why.decider, list(why.grains[: 2 * bands]), odds, why.consulted)
        for press, guess, (name, why), odds in zip(
            game.presses, game.guesses, reasons.of(game), each_odds, strict=True
        )
    ]
    return Retelling(game, bands, moves)
