"""Whether to believe the computer's date, which sets the table's clock and dates its games."""

import time

from oracle.clock import FIRST_YEAR

MOST_SECONDS_BEHIND = 3600
MOST_DAYS_AHEAD = 330  # just short of a year, because a wrong year is the usual slip


def is_a_date(unix_time: float) -> bool:
    """One that a table's clock can hold."""
    return FIRST_YEAR <= time.gmtime(unix_time).tm_year < 2100


def could_be_now(computers_time: float, last_known: int | None) -> bool:
    """`last_known` is from the table's own clock, or from a pull whose date was accepted."""
    ahead = 0 if last_known is None else computers_time - last_known
    return is_a_date(computers_time) and -MOST_SECONDS_BEHIND <= ahead <= MOST_DAYS_AHEAD * 86_400
