"""The report as one HTML file that needs nothing else."""

import time
from math import isfinite

from jinja2 import Environment, PackageLoader, StrictUndefined

from oracle import VERSION
from oracle.machines.crowd import crowd_id
from oracle.machines.seer import COUNTER_LIMIT
from oracle_host.archive import ledger
from oracle_host.curator import charts, flags, formats
from oracle_host.curator.figures.shares import FEWEST_GAMES
from oracle_host.curator.figures.timeline import find_growth
from oracle_host.curator.figures.verdicts import COIN_GAMES
from oracle_host.curator.look import Look
from oracle_host.curator.report import Report
from oracle_host.exhibit import plot_style

MARK = rb'<meta name="generator" content="oracle \d'


def render(report: Report, look: Look) -> str:
    templates = PackageLoader("oracle_host.curator")
    environment = Environment(loader=templates, autoescape=True, undefined=StrictUndefined)
    environment.add_extension("jinja2.ext.do")
    environment.globals.update(formats=formats, report=report)
    environment.filters.update(
        count=formats.count,
        percent=formats.percent,
        duration=formats.duration,
        day=formats.day,
        dates=formats.dates,
        local=report.period.local,
    )
    now, covered = time.time(), [report.covered(table) for table in report.tables]
    ends = [end for span in filter(None, covered) for end in (span.start, span.stop - 1)]
    ends = ends or list(filter(isfinite, (report.period.start, report.period.stop - 1))) or [now]
    return environment.get_template("report.html").render(
        found=report.findings,
        look=look,
        covered=covered,
        zone=formats.zone(report.period, min(ends), max(ends)),
        charts=charts,
        plot_style=plot_style,
        flags=flags,
        seers_limit=COUNTER_LIMIT,
        shipped_crowds=(0, crowd_id(b"")),
        find_growth=find_growth,
        fewest_games=FEWEST_GAMES,
        coin_games=COIN_GAMES,
        kinds=ledger.KINDS,
        now=now,
        version=VERSION,
    )
