"""Time zones and the period between --since and --until. A zone of None is the computer's."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import inf
from zoneinfo import ZoneInfo, available_timezones

from oracle_host.curator.batch import Floats, Mask
from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Period:
    zone: tzinfo | None = None
    start: float = -inf  # Unix time
    stop: float = inf  # the first second that is outside

    @property
    def bounded(self) -> bool:
        return self.start > -inf or self.stop < inf

    @property
    def days(self) -> int:
        """How many calendar days it touches."""
        return (self.local(self.stop - 1).date() - self.local(self.start).date()).days + 1

    def holds(self, started: Floats) -> Mask:
        """An undated game, whose start is NaN, is in no bounded period."""
        return (started >= self.start) & (started < self.stop) | (not self.bounded)

    def cut_to(self, start: float, stop: float) -> "Period | None":
        """None if nothing is left."""
        start, stop = max(self.start, start), min(self.stop, stop)
        return Period(self.zone, start, stop) if start < stop else None

    def earlier(self, days: int) -> "Period":
        """By the clock on the wall, which may have been changed in between."""
        ends = (self.local(end) - timedelta(days) for end in (self.start, self.stop))
        return Period(self.zone, *map(self._unix_time, ends))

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
    start = -inf if since is None else _span("--since", str(since), zone)[0]
    stop = inf if until is None else _span("--until", str(until), zone)[1]
    if start >= stop:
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
