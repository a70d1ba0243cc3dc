"""A Pico on a manual clock: the firmware runs only inside `run`, for as long as it is told."""

from collections.abc import Callable
from math import inf
from threading import Lock, Thread
from typing import TYPE_CHECKING

from oracle_host.virtual.flash import Flash, PowerCut
from oracle_host.virtual.interpreter import Interpreter
from oracle_host.virtual.processor import Processor, Reset
from oracle_host.virtual.stand_ins import Hardware, stand_ins
from oracle_host.virtual.storage import Drive

if TYPE_CHECKING:
    from oracle.table import Table

START_UP_MS = 1000.0
SAFE_MODE = "supervisor.SafeModeReason.HARD_FAULT"


class VirtualPico(Hardware):
    """`code.py` never returns, so it has a thread, which takes strict turns with the caller."""

    def __init__(
        self,
        files: dict[str, bytes],
        flash: Flash | None = None,
        seed: int | None = None,
        installed: bool = True,
    ) -> None:
        super().__init__(flash, seed)
        self.files = files
        self.installed = installed
        self.ms = 0.0  # runs on while the power is off
        self.resets: list[str] = []
        self.powered = False
        self._processor = Processor("POWER_ON", self._spend)
        self._interpreter: Interpreter | None = None
        self._deadline = 0.0
        self._was_grounded: set[str] = set()
        self._interruption: Callable[[], None] | None = None
        self._failure: BaseException | None = None
        self._firmwares_turn, self._callers_turn = Lock(), Lock()
        self._firmwares_turn.acquire()
        self._callers_turn.acquire()

    @property
    def table(self) -> "Table | None":
        """The running firmware, to be read between runs as a debug probe would read it."""
        module = self._interpreter.loaded("oracle.table") if self._interpreter else None
        table_class = getattr(module, "Table", None)
        return table_class.running if table_class and self.powered else None

    def power_on(self) -> None:
        if not self.powered:
            self.powered = True
            self.sleep_memory[:] = self.chance.randbytes(len(self.sleep_memory))
            Thread(target=self._live, name="firmware", daemon=True).start()

    def power_off(self) -> None:
        if self.powered:
            self.interrupt(PowerCut())

    def run(self, ms: float) -> None:
        """Returns early if the power fails. Whatever would have stopped a Pico is raised here."""
        self._deadline = self.ms + ms
        self.wires.fallen |= self.wires.grounded - self._was_grounded
        self._was_grounded = set(self.wires.grounded)
        if not self.powered:
            self.ms = self._deadline
            return
        self._firmwares_turn.release()
        self._callers_turn.acquire()
        self._deadline = inf  # or a probe's call into the firmware would wait for its own turn
        if self._failure:
            failure, self._failure = self._failure, None
            raise failure

    def skip(self, ms: float) -> None:
        self.ms += ms
        self._processor.skip(ms)

    def interrupt(self, error: BaseException) -> None:
        """Raises an error in the firmware, wherever it has got to."""

        def fail() -> None:
            raise error

        self._interruption = fail
        self.run(0)

    def hang(self) -> None:
        def spin() -> None:
            while True:
                self._processor.wait(10)

        self._interruption = spin
        self.run(0)

    def _spend(self, ms: float) -> None:
        self.ms += ms
        if self.ms >= self._deadline:
            self._callers_turn.release()
            self._await_turn()

    def _await_turn(self) -> None:
        self._firmwares_turn.acquire()
        if self._interruption:
            interruption, self._interruption = self._interruption, None
            interruption()

    def _live(self) -> None:
        try:
            self._await_turn()
            reason = "POWER_ON"
            while reason != "BOOTLOADER":
                reason = self._start(reason)
                self.resets.append(reason)
        except PowerCut:
            pass
        except BaseException as failure:
            self._failure = failure
        self.wires.release_all()
        self.wires.pixels.clear()
        self._interpreter = None
        self.powered = False
        self._callers_turn.release()

    def _start(self, reason: str) -> str:
        """Runs from one reset to the next, and returns the reason for that one."""
        self._processor = chip = Processor(reason, self._spend)
        self._interpreter = None
        self.flash.wait = chip.wait
        self.wires.release_all()
        self.cable.to_table.clear()
        drive = Drive(self.files, self.flash, self.installed)
        modules = stand_ins(self, chip, drive)
        try:
            chip.wait(START_UP_MS)
            for script in ("/safemode.py",) if reason == SAFE_MODE else ("/boot.py", "/code.py"):
                self._interpreter = Interpreter(self.files, modules, drive.open)
                self._interpreter.run(script)
        except Reset as reset:
            return reset.reason
        raise RuntimeError("the firmware ended")
