"""Durations on a millisecond counter that wraps every six days."""

from adafruit_ticks import ticks_diff


def within(span_ms: int, then: int, now: int) -> bool:
    """Whether `then` was less than a span ago. A time so old that it has wrapped was not."""
    return bool(0 <= ticks_diff(now, then) < span_ms)
