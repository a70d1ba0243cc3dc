"""A table, whichever Picos have been inside it: stints, grouped by the decisions in force."""

import sqlite3
from dataclasses import dataclass, replace
from heapq import merge
from itertools import pairwise
from unicodedata import normalize

from oracle_host.archive import decisions
from oracle_host.archive.decisions import Decision
from oracle_host.archive.pulls import Pull, read_pulls
from oracle_host.archive.stints import NEW, Stint, read_stints
from oracle_host.errors import BadInputError


@dataclass
class Part:
    """A stint, as the decisions leave it."""

    stint: Stint
    table_id: str  # the stint's own, unless it was moved
    opening_game: int = 0  # its games before this one are test games
    before_opening: bool = False  # the table opened in a later stint, so all are test games
    overtaken: bool = False  # an older stint under the same Pico id has run more recently
    own_games_settled: bool = False  # the restore that began it said whose the Pico's games were

    @property
    def first_public_game(self) -> int:
        stint = self.stint
        first = stint.end.next_game if self.before_opening else self.opening_game
        return max(first, stint.start.next_game)


@dataclass(frozen=True)
class ArchivedTable:
    parts: list[Part]  # in order of play
    pull: Pull  # the latest

    @property
    def current(self) -> Part:
        """The part whose score is on show."""
        return _current(self.parts)

    @property
    def id(self) -> str:
        return self.current.table_id

    @property
    def logged_as(self) -> str:
        """The id that its Pico was told to serve, whatever has been decided since."""
        return self.current.stint.table_id

    @property
    def name(self) -> str:
        return self.pull.name

    @property
    def label(self) -> str:
        return self.pull.label

    @property
    def virtual(self) -> bool:
        return bool(self.pull.virtual)

    @property
    def table_ids(self) -> list[str]:
        return list(dict.fromkeys(part.table_id for part in self.parts))

    @property
    def became(self) -> str | None:
        """Set if its Pico has gone on to another table, so that nothing shows its score."""
        return self.current.stint.became

    @property
    def in_use(self) -> bool:
        """Not out of service, nor a Pico on which nothing has happened yet, such as a spare."""
        stint = self.current.stint
        return not self.became and (len(self.parts) > 1 or stint.cause != NEW or stint.games > 0)

    @property
    def service(self) -> list[Part]:
        """The parts since its present Pico took over."""
        own = [p for p in self.parts if p.stint.pico == self.current.stint.pico and not p.overtaken]
        return own[max((at for at, p in enumerate(own) if p.stint.took_over), default=0) :]


def read_tables(archive: sqlite3.Connection) -> list[ArchivedTable]:
    """In the order of their ids."""
    standing = decisions.standing(archive)
    groups = _grouped(read_stints(archive), standing)
    for decision in standing:
        if decision.kind == decisions.CONTINUES:
            _join(groups, decision)
        elif decision.kind == decisions.OPEN:
            _open(groups.get(decision.table_id, []), decision)
    pulls = read_pulls(archive, "id IN (SELECT max(id) FROM pulls GROUP BY stint)")
    by_stint, by_pico = {p.stint: p for p in pulls}, {p.pico: p for p in pulls}
    tables = []
    for table, group in sorted(groups.items()):
        latest = (by_stint.get(part.stint.id) for part in reversed(group) if not part.overtaken)
        pull = next(filter(None, latest), by_pico.get(_current(group).stint.pico))
        if pull and _current(group).table_id == table:
            tables.append(ArchivedTable(group, replace(pull, table_id=table)))
    return tables


def table_with(archive: sqlite3.Connection, stint: int) -> ArchivedTable | None:
    return next(
        (t for t in read_tables(archive) if any(p.stint.id == stint for p in t.parts)), None
    )


def named_table(archive: sqlite3.Connection, name: str, besides: str = "") -> ArchivedTable:
    """By its name in any case, or by the start of its id or of one of its Picos'.

    Of several with one name, those in use come first, and then those that are not `besides`.
    """
    tables, wanted = read_tables(archive), normalize("NFC", name).casefold()
    if not tables:
        raise BadInputError("The archive has no tables yet. Run `oracle pull` first.")
    found = [table for table in tables if wanted and table.name.casefold() == wanted]
    found = [table for table in found if table.in_use] or found
    found = [table for table in found if table.id != besides] or found
    found = found or [t for t in tables if any(i.startswith(wanted) for i in t.table_ids)]
    found = found or [t for t in tables if t.current.stint.pico.startswith(wanted)]
    if len(found) != 1:
        problem = "matches more than one table" if found else "is not a table in the archive"
        raise BadInputError(f"{name!r} {problem}. Give one of these: {labels(tables)}.")
    return found[0]


def labels(tables: list[ArchivedTable]) -> str:
    return ", ".join(table.label for table in tables)


def replacements(archive: sqlite3.Connection, table: ArchivedTable) -> list[int | None]:
    """When each of its later Picos was first heard of, in Unix time."""
    query = (
        "SELECT min(time) FROM (SELECT trusted_time AS time FROM pulls WHERE stint = :stint"
        " UNION SELECT min(started) FROM games WHERE table_id = :table AND stint = :stint)"
    )
    times = []
    for last, stint in pairwise(part.stint for part in table.parts if not part.overtaken):
        came_back = last.became and (last.pico == stint.pico or last.became == stint.table_id)
        if not came_back if stint.took_over else last.pico != stint.pico:
            times += archive.execute(query, {"stint": stint.id, "table": stint.table_id}).fetchone()
    return times


def first_public_games(table: ArchivedTable) -> dict[str, int]:
    """For each id that its games were logged under, where its notes since opening begin."""
    public = (part for part in reversed(table.parts) if not part.before_opening)
    return {part.stint.table_id: part.first_public_game for part in public}


def _current(parts: list[Part]) -> Part:
    return [part for part in parts if not part.overtaken][-1]


def _grouped(stints: list[Stint], standing: list[Decision]) -> dict[str, list[Part]]:
    """By table id. Picos come in the order in which they took over, whenever they were pulled."""
    moved = {d.stint: d.other_table for d in standing if d.kind == decisions.MOVE}
    openings = {d.stint for d in standing if d.kind == decisions.OPEN}
    groups: dict[str, list[Part]] = {}
    for stint in stints:
        passing_through = (
            stint.became and not stint.games and (stint.took_over or stint.cause == NEW)
        )
        if passing_through and stint.id not in openings:
            continue
        part = Part(stint, moved.get(stint.id) or stint.table_id)
        part.own_games_settled = any(d.made_by == stint.id for d in standing)
        group = groups.setdefault(part.table_id, [])
        own = [at for at, other in enumerate(group) if other.stint.pico == stint.pico]
        part.overtaken = any(group[at].stint.seen > stint.seen for at in own)
        group.insert(len(group) if stint.took_over else own[-1] + 1 if own else 0, part)
    return groups


def _join(groups: dict[str, list[Part]], decision: Decision) -> None:
    """Games that a Pico had before it took over go just before that. Joined tables share a list."""
    later, earlier = groups.get(decision.table_id), groups.get(decision.other_table or "")
    if not later or not earlier or later is earlier:
        return
    ended = _where_it_came_back(earlier, decision)
    last = _current(earlier[:ended]).stint
    takeovers = (
        at
        for at, part in enumerate(later)
        if part.stint.took_over and part.stint.id > last.id and not part.overtaken
    )
    at = next(takeovers, 0) if last.became else 0
    since = merge(later[at:], earlier[ended:], key=lambda part: part.stint.id)
    joined = [*later[:at], *earlier[:ended], *since]
    groups.update({part.table_id: joined for part in joined})


def _where_it_came_back(parts: list[Part], decision: Decision) -> int:
    """An id that had been handed on may be put into service again after the decision."""
    for at, part in enumerate(parts[1:], 1):
        resumed = part.stint.took_over or _current(parts[:at]).stint.became
        if resumed and part.stint.id > decision.stint:
            return at
    return len(parts)


def _open(group: list[Part], decision: Decision) -> None:
    ids = [None if part.overtaken else part.stint.id for part in group]
    if decision.stint in ids:
        opening = ids.index(decision.stint)
        for at, part in enumerate(group):
            part.before_opening = at < opening
            part.opening_game = (decision.game or 0) if at == opening else 0
