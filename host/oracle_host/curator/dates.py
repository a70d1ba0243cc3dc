"""Time zones and the period between --since and --until. A zone of None is the computer's."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import numpy as np

from oracle_host.curator.batch import Floats, Mask
from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Period:
    zone: tzinfo | None = None
    start: int | None = None  # Unix time
    stop: int | None = None  # the first second that is outside

    @property
    def bounded(self) -> bool:
        return self.start is not None or self.stop is not None

    @property
    def days(self) -> int:
        """How many calendar days it touches. It must have both ends."""
        assert self.start is not None and self.stop is not None
        return (self.local(self.stop - 1).date() - self.local(self.start).date()).days + 1

    def holds(self, started: Floats) -> Mask:
        """An undated game, whose start is NaN, is in no bounded period."""
        inside = np.ones(len(started), bool) if self.start is None else started >= self.start
        return inside if self.stop is None else inside & (started < self.stop)

    def cut_to(self, other: "Period") -> "Period | None":
        """None if they do not overlap."""
        start = max((each.start for each in (self, other) if each.start is not None), default=None)
        stop = min((each.stop for each in (self, other) if each.stop is not None), default=None)
        empty = start is not None and stop is not None and start >= stop
        return None if empty else replace(self, start=start, stop=stop)

    def earlier(self, days: int) -> "Period":
        """By the clock on the wall, which may have been changed in between."""
        start, stop = (
            end and self._unix_time(self.local(end) - timedelta(days))
            for end in (self.start, self.stop)
        )
        return replace(self, start=start, stop=stop)

    def midnight(self, unix_time: float, days_later: int = 0) -> int:
        day = self.local(unix_time).date() + timedelta(days_later)
        return self._unix_time(datetime.combine(day, time()))

    def local(self, unix_time: float) -> datetime:
        return datetime.fromtimestamp(unix_time, UTC).astimezone(self.zone)

    def _unix_time(self, wall_clock: datetime) -> int:
        return int(wall_clock.replace(tzinfo=self.zone).timestamp())


def parse_period(
    since: str | date | None, until: str | date | None, timezone: str | None
) -> Period:
    """Both ends are included: a day given to --until counts to its midnight."""
    zone = None if timezone is None else _zone(timezone)
    start = None if since is None else _span("--since", str(since), zone)[0]
    stop = None if until is None else _span("--until", str(until), zone)[1]
    if start is not None and stop is not None and start >= stop:
        raise BadInputError(f"--since {since} is after --until {until}. Swap them.")
    return Period(zone, start, stop)


def _zone(name: str) -> tzinfo:
    known = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() not in known:
        raise BadInputError(f"--timezone {name!r} is unknown. Name one like Europe/Oslo or UTC.")
    return ZoneInfo(known[name.lower()])


def _span(option: str, text: str, zone: tzinfo | None) -> tuple[int, int]:
    """The Unix times at which a day, or a single second, starts and stops."""
    try:
        try:
            first = datetime.combine(date.fromisoformat(text), time())
            length = timedelta(days=1)
        except ValueError:
            first, length = datetime.fromisoformat(text), timedelta(seconds=1)
        first = first.replace(tzinfo=first.tzinfo or zone)
        start, stop = int(first.timestamp()), int((first + length).timestamp())
        for end in start, stop:
            Period(zone).local(end)  # so that a date too remote to print is refused now
        return start, stop
    except (ValueError, OverflowError, OSError):
        raise BadInputError(
            f"{option} {text!r} is not a usable date. Write it like 2027-03-31 or 2027-03-31T14:00."
        ) from None
