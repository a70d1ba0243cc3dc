"""How the report spells numbers, dates and tells."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from math import isfinite

from oracle_host.curator.dates import Period

SIDES = {"L": "Left", "R": "Right"}
_RUNS = {
    "LL": "two presses on one side",
    "RL": "a switch of sides",
    "LLL": "three presses on one side",
    "LRL": "two switches in a row",
    "RRL": "a repeat and then a switch",
    "RLL": "a switch and then a repeat",
}
_FORTNIGHT = 14 * 86_400


def count(number: float, noun: str = "", plural: str = "") -> str:
    whole = round(number)
    if noun and whole != 1:
        noun = plural or f"{noun}s"
    return f"{whole:,} {noun}".rstrip()


def short_count(number: float) -> str:
    if number >= 1e6:
        return f"{number / 1e6:.3g}M"
    return f"{number / 1e3:.3g}k" if number >= 1e3 else count(number)


def percent(share: float, decimals: int = 1) -> str:
    """Rounds a half up, but never some to none, or most to all."""
    whole = 100 * 10**decimals
    steps = _rounded(share, whole)
    if steps == 0 and share > 0:
        return f"<{1 / whole:.{decimals}%}"
    if steps == whole and share < 1:
        return f">{1 - 1 / whole:.{decimals}%}"
    return f"{steps / whole:,.{decimals}%}"


def percents(amounts: Sequence[int]) -> list[str]:
    """The parts of a whole. They get a decimal if they would not add up to 100% without it."""
    shares = [amount / sum(amounts) for amount in amounts]
    steps = [_rounded(share, 100) for share in shares]
    if sum(steps) == 100 and steps.count(0) == shares.count(0):
        return [percent(share, 0) for share in shares]
    if excess := sum(_rounded(share, 1000) for share in shares) - 1000:
        shares[shares.index(max(shares))] -= excess / 1000
    return [percent(share) for share in shares]


def _rounded(share: float, whole: int) -> int:
    return int(round(share * whole, 6) + 0.5)  # as a float, 23/40 is a hair under 57.5%


def duration(seconds: float) -> str:
    if round(seconds) < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else count(seconds / 3600, "hour")


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def dates(period: Period) -> str:
    """Of a bounded period. An end that is not at midnight is given with its time."""
    first = last = ""
    if isfinite(period.start):
        first = _moment(period.local(period.start), time.min)
    if isfinite(period.stop):
        last = _moment(period.local(period.stop) - timedelta(microseconds=1), time.max)
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"From {first}" if first else f"Up to {last}"


def _moment(when: datetime, unsaid: time) -> str:
    return day(when) if when.time() == unsaid else f"{day(when)} at {when:%H:%M}"


def zone(period: Period, first: float, last: float) -> str:
    """The computer's zone has no name, only what its clocks are called between these times."""
    names = (period.local(at).tzname() for at in (*range(int(first), int(last), _FORTNIGHT), last))
    return str(period.zone or " and ".join(map(str, dict.fromkeys(names))))


def tell(after: str, then: str) -> str:
    """Of a tell's two mirror images, takes the one in which `after` ends in L."""
    if not after:
        return f"Favouring the {SIDES[then]} button"
    if len(after) == 1:
        return f"{'Staying on one side' if then == after else 'Switching sides'} too often"
    did = "Staying on the same side" if then == after[-1] else "Switching sides"
    return f"{did} after {_RUNS.get(after, after)}"
