"""When people played, and for how long."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from oracle.store.records import ENDINGS
from oracle_host.curator.batch import Floats, Ints
from oracle_host.curator.dates import Period
from oracle_host.curator.figures.tally import Facts

_QUARTER_HOUR = 900  # every zone's hours start on one, so its games share their day and hour


@dataclass(frozen=True)
class Calendar:
    first_day: date
    daily: Ints  # games on each day from the first
    hourly: Ints  # [weekday from Monday, hour]

    @property
    def busiest_day(self) -> date:
        return self.first_day + timedelta(int(self.daily.argmax()))

    @property
    def days_played(self) -> int:
        return int(np.count_nonzero(self.daily))


@dataclass(frozen=True)
class Visits:
    endings: dict[str, int]
    undated: int
    stays: Floats  # in seconds, from the first press to the last, where known
    calendar: Calendar | None

    @property
    def median_stay(self) -> float | None:
        return float(np.median(self.stays)) if len(self.stays) else None


def find_visits(games: Facts, period: Period) -> Visits:
    endings = np.bincount(games["ending"], minlength=len(ENDINGS)).tolist()
    started, seconds = games["started"], games["seconds"]
    dated = started[~np.isnan(started)]
    return Visits(
        dict(zip(ENDINGS, endings, strict=True)),
        len(games) - len(dated),
        seconds[~np.isnan(seconds)],
        _calendar(dated, period) if len(dated) else None,
    )


def _calendar(started: Floats, period: Period) -> Calendar:
    quarters, games = np.unique(started // _QUARTER_HOUR, return_counts=True)
    moments = map(period.local, (quarters * _QUARTER_HOUR).tolist())
    days, weekdays, hours = np.array([(m.toordinal(), m.weekday(), m.hour) for m in moments]).T
    daily, hourly = np.zeros(np.ptp(days) + 1, np.int64), np.zeros((7, 24), np.int64)
    np.add.at(daily, days - days.min(), games)
    np.add.at(hourly, (weekdays, hours), games)
    return Calendar(date.fromordinal(days.min()), daily, hourly)
