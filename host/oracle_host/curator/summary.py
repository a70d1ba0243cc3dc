"""The report's headline figures, for programs and for --json."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle_host.curator.flags import Flags

if TYPE_CHECKING:
    from oracle_host.curator.report import Report


@dataclass(frozen=True)
class Reported:
    """docs/curator.md explains the figures."""

    file: str
    tables: list[str]
    names: dict[str, str]  # of the tables that have one
    virtual: bool
    player_points: int
    machine_points: int
    reconciled: bool
    games: int
    presses: int
    comparison: dict[str, Any] | None
    accuracy: float | None
    accuracy_interval: tuple[float, float] | None
    machine_won: float | None
    alternation: float | None
    verdicts: dict[str, int]
    called_human: float | None
    coin_called_human: float | None
    tells: dict[str, Any] | None
    sampled_games: int
    missed_games: int
    stuck_episodes: int
    flagged: dict[str, int]
    left_out: dict[str, int]
    by_table: list[dict[str, Any]]
    questions: list[dict[str, Any]]
    details: "Report" = field(repr=False)


def summarise(report: "Report", file: Path) -> Reported:
    found, accounts, comparison = report.findings, report.accounts, report.comparison
    wins = found.accuracy.wins if found else None
    alternation = found.habits.alternation if found else None
    verdicts = found.verdicts if found else None
    return Reported(
        file=str(file),
        tables=[table.id for table in report.tables],
        names={table.id: table.name for table in report.tables if table.name},
        virtual=report.virtual,
        player_points=accounts.score.player,
        machine_points=accounts.score.machine,
        reconciled=accounts.reconciled,
        games=found.games if found else 0,
        presses=found.presses if found else 0,
        comparison=asdict(comparison) | {"change": comparison.change} if comparison else None,
        accuracy=found.accuracy.overall.value if found else None,
        accuracy_interval=found.accuracy.overall.interval if found else None,
        machine_won=wins.machine / wins.games if wins else None,
        alternation=alternation.value if alternation else None,
        verdicts={name: getattr(verdicts, name, 0) for name in ("coin", "human")},
        called_human=verdicts.human / verdicts.games if verdicts else None,
        coin_called_human=verdicts.coin_called_human if verdicts else None,
        tells=asdict(verdicts.tells) if verdicts else None,
        sampled_games=found.sampled if found else 0,
        missed_games=accounts.overwritten,
        stuck_episodes=sum(stuck.times for each in accounts.tables for stuck in each.episodes),
        flagged={name: report.flagged[name] for name in (*Flags._fields, "any")},
        left_out=vars(report.left_out),
        by_table=[asdict(a.balance) | asdict(report.shares[a.table.id]) for a in accounts.tables],
        questions=list(map(asdict, accounts.questions)),
        details=report,
    )
