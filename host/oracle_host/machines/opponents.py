"""Players that exist only to test the machines."""

from oracle.machines import NAMES, create
from oracle.machines.machine import COIN, EVEN, SURELY_LEFT, SURELY_RIGHT, Machine
from oracle.machines.shannon import ARMED, Shannon


class FairCoin(Machine):
    def reset(self) -> None:
        pass

    def odds(self) -> int:
        return EVEN

    def learn(self, press: int, guess: int) -> None:
        pass


class Recipe(Machine):
    """Shannon's way to beat his own machine: teach it a habit, then break the habit."""

    def __init__(self) -> None:
        self._rival = Shannon()  # a copy of the memory that his machine would have of us

    def reset(self) -> None:
        self._rival.reset()

    def odds(self) -> int:
        rival = self._rival
        if rival.situation == COIN:
            return EVEN
        armed = abs(rival.leans[rival.situation]) == ARMED
        return SURELY_RIGHT if rival.side(rival.situation) != armed else SURELY_LEFT

    def learn(self, press: int, guess: int) -> None:
        # His machine notes only our changes of side and our wins, so our guess can stand for
        # our play whether we are matching or differing.
        won = guess == press
        self._rival.learn(guess, guess ^ won)


_OPPONENTS: dict[str, type[Machine]] = {"coin": FairCoin, "recipe": Recipe}
CONTESTANTS = (*NAMES, *_OPPONENTS)


def contestant(name: str, crowd: bytes = b"") -> Machine:
    return _OPPONENTS[name]() if name in _OPPONENTS else create(name, crowd)
