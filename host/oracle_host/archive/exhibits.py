"""An exhibit is what visitors know as one table: stints, grouped by the decisions in force."""

import sqlite3
from dataclasses import dataclass, replace
from unicodedata import normalize

from oracle_host.archive import decisions
from oracle_host.archive.decisions import Decision
from oracle_host.archive.pulls import Pull, last_pull_of_each_stint, last_pulls
from oracle_host.archive.stints import RESTORE, Moment, Stint, read_stints
from oracle_host.errors import BadInputError


@dataclass
class Part:
    """A stint, as the decisions leave it."""

    stint: Stint
    table_id: str  # the stint's own, unless it was moved
    opening_game: int = 0  # its games before this one are bench games
    before_opening: bool = False  # the exhibit opened in a later stint, so all are bench games
    overtaken: bool = False  # two Picos share the id, and the other was pulled more recently

    @property
    def first_public_game(self) -> int:
        stint = self.stint
        first = stint.end.next_game if self.before_opening else self.opening_game
        return max(first, stint.start.next_game)


@dataclass(frozen=True)
class Exhibit:
    parts: list[Part]  # oldest first
    pull: Pull  # the latest

    @property
    def current(self) -> Part:
        """The part whose score is on show."""
        return _current(self.parts)

    @property
    def id(self) -> str:
        return self.current.table_id

    @property
    def table_ids(self) -> list[str]:
        return list(dict.fromkeys(part.table_id for part in self.parts))

    @property
    def became(self) -> str | None:
        """Set if its Pico has since taken another table's id, so that nothing shows its score."""
        return self.current.stint.became

    @property
    def just_taken_over(self) -> bool:
        """Whether the present stint began with a new Pico taking this id, rightly or not."""
        *earlier, now = (part.stint for part in self.parts if not part.overtaken)
        replaced = Moment(now.start.next_game, now.replaced)
        return (
            now.cause == RESTORE
            and any(p.first_public_game < p.stint.end.next_game for p in self.parts[:-1])
            and not any(
                stint.end.score == now.replaced or stint.end.could_lead_to(replaced)
                for stint in earlier[-1:]
            )
        )

    @property
    def public_games(self) -> int:
        """Played since opening, whether or not they were pulled."""
        return sum(part.stint.end.next_game - part.first_public_game for part in self.parts)


def read_exhibits(archive: sqlite3.Connection) -> list[Exhibit]:
    """In the order of their ids."""
    standing = decisions.standing(archive)
    moved = {d.stint: d.other_table for d in standing if d.kind == decisions.MOVE}
    parts = [Part(stint, moved.get(stint.id) or stint.table_id) for stint in read_stints(archive)]
    groups: dict[str, list[Part]] = {}  # by table id; tables that were joined share one list
    for part in parts:
        group = groups.setdefault(part.table_id, [])
        part.overtaken = any(older.stint.seen > part.stint.seen for older in group)
        group.append(part)
    for decision in standing:
        if decision.kind == decisions.CONTINUES:
            _join(groups, decision)
        elif decision.kind == decisions.OPEN:
            for group in groups.values():
                _open(group, decision)
    by_table = last_pulls(archive)
    by_stint = {pull.stint: pull for pull in last_pull_of_each_stint(archive)}
    exhibits = []
    for table, group in groups.items():
        current = _current(group).stint
        pull = by_stint.get(current.id) or by_table.get(current.table_id)
        if pull and _current(group).table_id == table:
            exhibits.append(Exhibit(group, replace(pull, table_id=table)))
    return sorted(exhibits, key=lambda exhibit: exhibit.id)


def named_table(archive: sqlite3.Connection, start_of_id: str) -> str:
    """Takes a table's name too, in any case."""
    pulls, wanted = last_pulls(archive), normalize("NFC", start_of_id).casefold()
    named = [e for e in read_exhibits(archive) if wanted and e.pull.name.casefold() == wanted]
    matches = [each.id for each in named if not each.became or len(named) == 1]
    matches = matches or [table for table in pulls if table.startswith(wanted)]
    if len(matches) != 1:
        known = ", ".join(pull.label for pull in pulls.values())
        if not known:
            raise BadInputError("The archive has no tables yet. Run `oracle pull` first.")
        problem = "matches more than one table" if matches else "is not a table in the archive"
        raise BadInputError(f"{start_of_id!r} {problem}. Give one of these: {known}.")
    return matches[0]


def exhibit_of(archive: sqlite3.Connection, table: str) -> Exhibit | None:
    return next((each for each in read_exhibits(archive) if table in each.table_ids), None)


def _current(parts: list[Part]) -> Part:
    return [part for part in parts if not part.overtaken][-1]


def _join(groups: dict[str, list[Part]], decision: Decision) -> None:
    later, earlier = groups.get(decision.table_id), groups.get(decision.other_table or "")
    if not later or not earlier or later is earlier:
        return
    joined = sorted(earlier + later, key=lambda part: part.stint.id)
    known = [part for part in joined if part.stint.id <= decision.stint]
    if known[-1] in earlier:  # the archive met the two in the wrong order
        joined.sort(key=lambda part: not (part in earlier and part in known))
    groups.update({part.table_id: joined for part in joined})


def _open(group: list[Part], decision: Decision) -> None:
    ids = [None if part.overtaken else part.stint.id for part in group]
    if decision.stint in ids:
        opening = ids.index(decision.stint)
        for at, part in enumerate(group):
            part.before_opening = at < opening
            part.opening_game = (decision.game or 0) if at == opening else 0
