"""Time zones and the period between --since and --until. A zone of None is the computer's."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from oracle_host.errors import BadInputError


@dataclass(frozen=True)
class Period:
    zone: tzinfo | None = None
    start: int | None = None  # Unix time
    stop: int | None = None  # the first second that is outside

    @property
    def bounded(self) -> bool:
        return self.start is not None or self.stop is not None

    def local(self, unix_time: float) -> datetime:
        return datetime.fromtimestamp(unix_time, UTC).astimezone(self.zone)


def parse_period(since: str | None, until: str | None, timezone: str | None) -> Period:
    """Both ends are included: a day given to --until counts to its midnight."""
    zone = None if timezone is None else _zone(timezone)
    start = None if since is None else _span("--since", since, zone)[0]
    stop = None if until is None else _span("--until", until, zone)[1]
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
