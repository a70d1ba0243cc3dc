"""The array arithmetic, against the plainest way of counting the same thing."""

from collections import Counter
from datetime import date
from itertools import groupby, pairwise, product
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle_host.curator import formats
from oracle_host.curator.batch import Batch
from oracle_host.curator.dates import Period
from oracle_host.curator.figures import sample
from oracle_host.curator.figures.accuracy import find_accuracy
from oracle_host.curator.figures.habits import find_habits
from oracle_host.curator.figures.shares import pooled_share
from oracle_host.curator.figures.tally import LONGEST_RUN, Tally
from oracle_host.curator.figures.timeline import Timeline, find_growth
from oracle_host.curator.figures.visits import find_visits
from oracle_host.curator.flags import FLUKE, flag
from tests.curator.archives import at, game, peeked, scored
from tests.support.bench import some_presses

some_games = st.lists(
    st.text("LR", min_size=1, max_size=200).map(lambda presses: scored(presses, presses[::-1])),
    min_size=1,
    max_size=8,
)


def tally(games):
    counted = Tally()
    for start in range(0, len(games), 3):
        counted.add(Batch.of(games[start : start + 3]))
    return counted


@settings(max_examples=40)
@given(some_games)
def test_habits_never_reach_across_two_games(games):
    texts = [each.presses for each in games]
    runs = Counter(min(len(list(run)), LONGEST_RUN) for text in texts for _, run in groupby(text))
    switches = [a != b for text in texts for a, b in pairwise(text)]

    habits = find_habits(tally(games))

    assert habits.runs.tolist() == [runs[length] for length in range(1, LONGEST_RUN + 1)]
    if switches:
        assert habits.alternation.value == pytest.approx(np.mean(switches))
    else:
        assert habits.alternation is None


@settings(max_examples=40)
@given(some_games)
def test_accuracy_by_press_counts_only_games_that_got_there(games):
    accuracy = find_accuracy(tally(games))

    assert len(accuracy.reached) == max(len(each.presses) for each in games)
    for turn, (reached, hits) in enumerate(zip(accuracy.reached, accuracy.hits, strict=True)):
        there = [g.presses[turn] == g.guesses[turn] for g in games if len(g.presses) > turn]
        assert (reached, hits) == (len(there), sum(there))


def test_the_longest_game_overflows_nothing():
    found = tally([scored("LR" * 100, "LR" * 100), scored("R" * 200, "R" * 200)])
    assert (find_accuracy(found).overall.value, find_accuracy(found).wins.machine) == (1, 2)
    assert (find_habits(found).alternation.value, find_habits(found).right_share) == (0.5, 0.75)


def test_only_finished_games_are_won():
    won, drawn, lost = scored("LL", "LL"), scored("LL", "LR"), scored("LLLL", "RRRL")
    wins = find_accuracy(tally([won, won, drawn, lost, won._replace(ending="abandoned")])).wins
    assert (wins.machine, wins.drawn, wins.player, wins.scores.tolist()) == (2, 1, 1, [0, 1, 2])


def test_every_possible_game_once_has_exactly_a_coins_runs():
    texts = ["".join(presses) for length in (1, 3, 8) for presses in product("LR", repeat=length)]
    habits = find_habits(tally([scored(text, text) for text in texts]))
    assert habits.coin_runs == pytest.approx(habits.runs)


def test_the_interval_covers_the_truth_when_people_differ():
    luck, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        presses = luck.integers(1, 101, 60)
        low, high = pooled_share(luck.binomial(presses, luck.beta(6, 4, 60)), presses).interval
        covered += low < 0.6 < high
    assert 925 <= covered <= 970


def test_days_and_hours_are_local():
    moments = ["2027-03-07T18:14Z", "2027-03-07T18:15Z", "2027-03-10T06:00Z"]
    games = [*(game("L", started=at(moment)) for moment in moments), game("L", started=None)]

    visits = find_visits(tally(games).games, Period(ZoneInfo("Asia/Kathmandu")))

    calendar = visits.calendar
    assert (calendar.first_day, calendar.daily.tolist()) == (date(2027, 3, 7), [1, 1, 0, 1])
    assert np.argwhere(calendar.hourly).tolist() == [[0, 0], [2, 11], [6, 23]]
    assert visits.undated == 1


def test_growth_places_undated_games_between_their_neighbours():
    timeline, hit, miss = Timeline(None), scored("L", "L"), scored("L", "R")
    games = [hit._replace(started=10), miss._replace(started=None), hit._replace(started=30)]
    timeline.add(Batch.of(games), np.arange(3), np.ones(3, bool))

    growth = find_growth(timeline)

    assert growth.steps.tolist() == [10, 20, 30]
    assert (growth.player.tolist(), growth.machine.tolist()) == ([0, 1, 1], [1, 1, 2])


@settings(max_examples=200)
@given(st.lists(st.integers(0, 60), min_size=2, max_size=8).filter(any))
def test_the_parts_of_a_whole_add_up(amounts):
    shown = [float(text.rstrip("%")) for text in formats.percents(amounts)]
    assert sum(shown) == pytest.approx(100)
    assert shown == pytest.approx([100 * each / sum(amounts) for each in amounts], abs=0.5)


def test_a_half_rounds_up_and_some_is_never_none():
    assert formats.percents([23, 17]) == ["57.5%", "42.5%"]
    assert [formats.percent(n / 40, 0) for n in (23, 17)] == ["58%", "43%"]
    assert formats.percents([1, 99_999, 0]) == ["<0.1%", ">99.9%", "0.0%"]


def test_the_sample_is_fair_and_always_the_same():
    drawn, again = (sample.draw_sample(np.arange(10_000)).tolist() for _ in range(2))
    assert drawn == again and len(set(drawn)) == sample.SAMPLE_GAMES
    assert all(200 < count < 300 for count in np.bincount(np.array(drawn) // 2500))


def test_bands_and_machines_on_the_worked_example():
    worked = scored("LLRLLRLLR", "RRLLLLLLR")
    deciders = sample.count_deciders([worked])

    counted = [(each.name, each.guesses, each.hits) for each in deciders]
    assert counted == [("2", 1, 1), ("1", 1, 0), ("0", 5, 4), ("coin", 2, 0)]
    assert sample.try_machines([worked])["notebook"].value == pytest.approx(6 / 9)


@pytest.mark.parametrize(
    ("played", "raised"),
    [
        (game(some_presses(97), seconds=12.0), []),
        (game(some_presses(97), seconds=11.9), ["fast"]),
        (game(some_presses(97), seconds=None), []),
        (game(some_presses(19), seconds=0.5), []),
        (game("L" * 20), ["periodic"]),
        (game("LR" * 100), ["periodic"]),
        (game("LLRLRRRL" * 12), ["periodic"]),
        (game("LR" * 20 + "RL" * 20 + "LR" * 10), ["periodic"]),
        (game("LR" * 25 + some_presses(50)), []),
        (peeked(20), ["coached"]),
        (peeked(19), []),
    ],
)
def test_flags(played, raised):
    flags = flag(Batch.of([played, game("L"), game(some_presses(200))]))
    assert [name for name, games in flags._asdict().items() if games[0]] == raised
    assert not flags.any[1:].any()


def test_a_coached_score_is_the_first_that_luck_hardly_ever_reaches():
    chances = np.ones(1)
    for _ in range(100):
        chances = np.convolve(chances, [0.5, 0.5])
    at_least = chances[::-1].cumsum()[::-1]
    games = [scored("L" * 100, "R" * points + "L" * (100 - points)) for points in range(101)]
    assert flag(Batch.of(games)).coached.tolist() == (at_least < 1 / FLUKE).tolist()
