"""What a program imports. docs/api.md has examples.

These are the very functions that the commands call. None of them prints, prompts or exits, and a
result's fields are the keys of the command's `--json`.
"""

from oracle.machines import NAMES as MACHINES
from oracle.machines import create as create_machine
from oracle.machines.machine import LEFT, RIGHT, Machine
from oracle_host.curator.commands import export, read_games, report
from oracle_host.curator.export import Exported
from oracle_host.curator.games import Game
from oracle_host.curator.summary import Reported
from oracle_host.curator.verify import Verdict, verify
from oracle_host.errors import BadInputError, NoTableError, OracleError
from oracle_host.lab.explain import explain_row as explain
from oracle_host.lab.fingerprint import identify_authors as identify
from oracle_host.lab.judge import judge_people as judge
from oracle_host.lab.measures.measuring import measure_people as measure
from oracle_host.lab.scan import scan_text as scan
from oracle_host.link.connection import BusyError
from oracle_host.machines.fitting import FitResult, fit
from oracle_host.machines.scoring import ScoreResult
from oracle_host.machines.scoring import score_people as score
from oracle_host.machines.tells import PlayerVerdict, Tell, tell_of, verdict_of
from oracle_host.machines.umpire import DuelResult, duel
from oracle_host.sequences import Row, Sequences, read_sequences
from oracle_host.technician.connected import ConnectedTable, Pulled, connect
from oracle_host.technician.restore import Restored
from oracle_host.technician.settings import SettingsChanged
from oracle_host.technician.status import TableStatus
from oracle_host.virtual.scripted import Answer, ScriptedTable, virtual_table

__all__ = [
    "LEFT",
    "MACHINES",
    "RIGHT",
    "Answer",
    "BadInputError",
    "BusyError",
    "ConnectedTable",
    "DuelResult",
    "Exported",
    "FitResult",
    "Game",
    "Machine",
    "NoTableError",
    "OracleError",
    "PlayerVerdict",
    "Pulled",
    "Reported",
    "Restored",
    "Row",
    "ScoreResult",
    "ScriptedTable",
    "Sequences",
    "SettingsChanged",
    "TableStatus",
    "Tell",
    "Verdict",
    "connect",
    "create_machine",
    "duel",
    "explain",
    "export",
    "fit",
    "identify",
    "judge",
    "measure",
    "read_games",
    "read_sequences",
    "report",
    "scan",
    "score",
    "tell_of",
    "verdict_of",
    "verify",
    "virtual_table",
]
