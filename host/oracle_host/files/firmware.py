"""The files that go on the Pico's drive: the firmware, and Adafruit's libraries as installed."""

import importlib.util
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import oracle

START_FILES = ("boot.py", "code.py", "safemode.py")
LIBRARIES = (
    "adafruit_debouncer.py",
    "adafruit_ds3231.py",
    "adafruit_register/__init__.py",
    "adafruit_register/i2c_bcd_alarm.py",
    "adafruit_register/i2c_bcd_datetime.py",
    "adafruit_register/i2c_bit.py",
    "adafruit_register/i2c_bits.py",
    "adafruit_ticks.py",
    "neopixel.py",
)
_FOR_THE_TYPE_CHECKER = "parts.py"


def start_folder() -> Path:
    """A wheel carries the start files inside this package; a checkout has them in firmware/."""
    packaged = Path(__file__).parents[1] / "firmware"
    return packaged if packaged.is_dir() else Path(oracle.__file__).parents[2]


@cache
def code_files() -> dict[str, bytes]:
    """Contents by path on the drive."""
    return {name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in _sources()}


def _sources() -> Iterator[tuple[str, Path]]:
    for name in START_FILES:
        yield f"/{name}", start_folder() / name
    package = Path(oracle.__file__).parent
    for path in sorted(package.rglob("*.py")):
        if path.name != _FOR_THE_TYPE_CHECKER:
            yield f"/lib/oracle/{path.relative_to(package).as_posix()}", path
    for name in LIBRARIES:
        # Found without importing them, which would wake Blinka and fail on a PC.
        top, _, inner = name.partition("/")
        spec = importlib.util.find_spec(top.removesuffix(".py"))
        assert spec and spec.origin
        origin = Path(spec.origin)
        yield f"/lib/{name}", origin.with_name(inner) if inner else origin
