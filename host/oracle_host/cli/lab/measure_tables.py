"""The measures, as tables on the screen."""

from collections import Counter
from collections.abc import Sequence
from math import isnan

from oracle_host.cli.output import print_table, say
from oracle_host.lab.measures.biases import find_biases, sentence
from oracle_host.lab.measures.comparison import Comparison
from oracle_host.lab.measures.people import Person, means
from oracle_host.lab.measures.records import mean_length, shared_reasons
from oracle_host.lab.measures.results import Results
from oracle_host.sequences import Alphabet, Row

MOST_TABLE_ROWS = 500
TABLE_MEASURES = {"Alternation": "alternation", "Redundancy": "redundancy"}


def _figure(value: float | None, form: str = ".3f") -> str:
    return "-" if value is None or isnan(value) else format(value, form)


def _percentile(value: float) -> str:
    return "<1" if value < 1 else ">99" if value > 99 else _figure(value, ".0f")


def print_person(results: Results, person: Person, alphabet: Alphabet) -> None:
    values, ranks = means(results.values, [person])[0], means(results.percentiles, [person])[0]
    reasons = shared_reasons(results, person)
    lines = [
        (name, _figure(values[at]), _percentile(ranks[at]), reasons.get(name, ""))
        for name, at in results.columns.items()
    ]
    print_table(["Measure", "Value", "Percentile", ""], lines, numeric=["Value", "Percentile"])
    averaged = f"Means of {len(person.rows)} sequences. " if len(person.rows) > 1 else ""
    print(f"\n{averaged}Length {mean_length(results, person):.0f}, alphabet {alphabet.name}.")
    print("Percentiles are among random sequences of the same length: 50 is typical.")
    print(sentence(find_biases(results, person.rows)))


def print_people(
    results: Results, rows: Sequence[Row], people: Sequence[Person], alphabet: Alphabet
) -> None:
    shown = people[:MOST_TABLE_ROWS]
    columns = [results.columns[name] for name in TABLE_MEASURES.values()]
    values, ranks = means(results.values, shown), means(results.percentiles, shown)
    biases = [find_biases(results, person.rows) for person in people]
    lines = [
        (
            person.participant or f"row {rows[person.rows[0]].number}",
            f"{mean_length(results, person):.0f}",
            *(
                f"{_figure(values[at, column], '.2f')} {f'({_percentile(ranks[at, column])})':>5}"
                for column in columns
            ),
            ", ".join(bias.key.replace("_", " ") for bias in biases[at] or ())
            or ("not judged" if biases[at] is None else "none"),
        )
        for at, person in enumerate(shown)
    ]
    numeric = ["Length", *TABLE_MEASURES]
    print_table(["Participant", *numeric, "Biases"], lines, numeric)
    if len(people) > len(shown):
        print(f"... and {len(people) - len(shown):,} more")
    print(f"\nAlphabet {alphabet.name}. In brackets: the percentile among random sequences.")
    found = Counter(bias for listed in biases for bias in listed or ())
    for bias, count in found.most_common():
        print(f"{count:,} of {len(people):,}: {bias.phrase}.")
    say("For every measure and every participant, pass --csv FILE or --json.")


def print_comparison(compared: Comparison) -> None:
    lines = [
        (
            name,
            *map(_figure, effect.means),
            _figure(effect.hedges_g, ".2f"),
            "{:.2f} to {:.2f}".format(*effect.interval) if effect.interval else "-",
            _figure(effect.cliffs_delta, ".2f"),
        )
        for name, effect in compared.effects.items()
        if effect.people != (0, 0)
    ]
    numeric = ["Mean A", "Mean B", "Hedges' g", "95% interval", "Cliff's delta"]
    print_table(["Measure", *numeric], lines, numeric)
    print()
    for letter, group, people in zip("AB", compared.groups, compared.people, strict=True):
        print(f"{letter} is {group!r}: {people} {'person' if people == 1 else 'people'}.")
    if compared.people_in_both:
        print(f"Paired, because their names are in both groups: {compared.people_in_both}.")
    print("Each person counts once in a group. A positive effect means that A is higher.")
    if min(compared.people) < 2:
        print("An effect size needs two people in each group.")
