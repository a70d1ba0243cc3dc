"""The report as one HTML file that needs nothing else."""

import time
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from oracle import VERSION
from oracle_host.archive import ledger
from oracle_host.curator import charts, flags, wording
from oracle_host.curator.figures.habits import FEWEST_SIGHTINGS
from oracle_host.curator.figures.retelling import Retelling
from oracle_host.curator.figures.shares import FEWEST_GAMES
from oracle_host.curator.report import Report
from oracle_host.files.destination import writing
from oracle_host.machines.tells import habit

MARK = rb'<meta name="generator" content="oracle \d'
SHANNONS_COUNTERS = {"player": 3507, "machine": 5010}  # as William Poundstone reports them


def render(report: Report) -> str:
    templates = PackageLoader("oracle_host.curator")
    environment = Environment(loader=templates, autoescape=True, undefined=StrictUndefined)
    environment.globals["names"] = report.names
    environment.filters.update(
        count=wording.count,
        percent=wording.percent,
        duration=wording.duration,
        day=wording.day,
        local=report.period.local,
    )
    return environment.get_template("report.html").render(
        report=report,
        found=report.findings,
        charts=charts,
        flags=flags,
        wording=wording,
        frames=_frames,
        shannon=SHANNONS_COUNTERS,
        fewest_sightings=FEWEST_SIGHTINGS,
        fewest_games=FEWEST_GAMES,
        kinds=ledger.KINDS,
        habit=habit,
        now=time.time(),
        version=VERSION,
    )


def save(page: str, path: Path) -> None:
    """An older report is replaced only by a complete one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _frames(told: Retelling) -> list[dict[str, object]]:
    """What the replay shows at each press."""
    frames: list[dict[str, object]] = []
    hits = 0
    for turn, (move, text) in enumerate(zip(told.moves, wording.explanations(told), strict=True)):
        hits += move.hit
        bands = {"grains": move.grains, "band": move.band, "notes": wording.band_notes(told, turn)}
        frames.append({**bands, "hits": hits, "text": text})
    return frames
