"""Results in the shapes that are promised to other programs: JSON rows and CSV rows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from oracle_host.files.spreadsheet import as_text
from oracle_host.lab.measures.biases import find_biases, sentence
from oracle_host.lab.measures.catalogue import Measure
from oracle_host.lab.measures.people import Person, means
from oracle_host.lab.measures.prefixes import Values
from oracle_host.lab.measures.results import Results
from oracle_host.sequences import Row


def json_row(results: Results, at: int, row: Row, group: str | None) -> dict[str, Any]:
    biases = find_biases(results, [at])
    return {
        "row": row.number,
        "participant": row.participant,
        "group": group,
        "length": len(row.symbols),
        **_nested(zip(results.measures, _numbers(results.values[at]), strict=True)),
        "percentiles": _nested(
            zip(results.measures, _numbers(results.percentiles[at].round(2)), strict=True)
        ),
        "reasons": _nested(results.reasons(at).items()),
        "biases": [bias.key for bias in biases or ()],
        "summary": sentence(biases),
    }


def _numbers(values: Values) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]


def _nested(entries: Iterable[tuple[Measure, object]]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for measure, entry in entries:
        if measure.order:
            nested.setdefault(measure.key, {})[str(measure.order)] = entry
        else:
            nested[measure.key] = entry
    return nested


def csv_rows(
    results: Results, rows: Sequence[Row], people: Sequence[Person]
) -> Iterator[Sequence[object]]:
    """The header, then each person's means."""
    group = ["group"] if people[0].group else []
    before = ["participant", *group, "row", "sequences", "length"]
    after = [*results.columns, *(f"{name}_percentile" for name in results.columns)]
    after += ["biases", "summary", "reasons"]
    carried = [name for name in _columns_of_people(rows, people) if name not in before + after]
    yield [*before, *map(as_text, carried), *after]
    values, percentiles = means(results.values, people), means(results.percentiles, people)
    for at, person in enumerate(people):
        first = rows[person.rows[0]]
        biases = find_biases(results, person.rows)
        yield [
            as_text(person.participant or ""),
            *([as_text(person.group)] if person.group else []),
            first.number,
            len(person.rows),
            f"{mean_length(results, person):g}",
            *(as_text(first.columns.get(name, "")) for name in carried),
            *_numbers(values[at]),
            *_numbers(percentiles[at].round(2)),
            " ".join(bias.key for bias in biases or ()),
            sentence(biases),
            "; ".join(f"{name}: {why}" for name, why in shared_reasons(results, person).items()),
        ]


def _columns_of_people(rows: Sequence[Row], people: Sequence[Person]) -> list[str]:
    """The input's other columns that hold one value for each person, such as an age."""
    return [
        name
        for name in dict.fromkeys(name for row in rows for name in row.columns)
        if all(len({rows[at].columns.get(name) for at in person.rows}) == 1 for person in people)
    ]


def mean_length(results: Results, person: Person) -> float:
    return float(results.lengths[person.rows].sum() / len(person.rows))


def shared_reasons(results: Results, person: Person) -> dict[str, str]:
    """For each measure that none of a person's rows has in full, why."""
    first, *others = (results.reasons(row) for row in person.rows)
    return {
        measure.name: why
        for measure, why in first.items()
        if all(measure in other for other in others)
    }
