import numpy as np
import pytest

from oracle_host.lab.judge import model_for
from oracle_host.lab.model import window_places
from oracle_host.lab.networks.traits import TRAIT_SIZES, traits
from oracle_host.sequences import DIGITS, PRESSES, parse_alphabet
from tests.support.tiers import need_module

ALPHABETS = pytest.mark.parametrize(
    "alphabet", [DIGITS, parse_alphabet("1-9"), PRESSES], ids=lambda alphabet: alphabet.name
)


def read(windows, alphabet):
    return next(model_for(alphabet).read(windows, alphabet))


def test_traits_describe_a_candidate_by_what_came_before():
    numbered = traits(np.array([[3, 4, 7, 2, 3, 0]]))[:, 0, 5, 4]  # were the last digit a 4
    offsets = np.cumsum([0, *TRAIT_SIZES.values()])[:-1]
    assert dict(zip(TRAIT_SIZES, numbered - offsets, strict=True)) == {
        "digit": 4,
        "step": 9 + 1,
        "stride": 9 + 2,
        "gap": 4,
        "uses": 1,
        "pair": 1,  # 4 has followed 3, and never led it
        "habit": 2 * 2 + 1,  # two steps of +1 so far, and the last was one
    }


@ALPHABETS
@pytest.mark.parametrize("place", [1, 9, 19])
def test_a_forecast_cannot_see_the_symbol_that_it_forecasts(alphabet, place):
    """If it could, its chances for all the symbols at that place would not add up to one."""
    windows = np.random.default_rng(0).integers(alphabet.size, size=(alphabet.size, 20))
    windows[:, :place] = windows[0, :place]
    windows[:, place] = range(alphabet.size)
    chances = np.exp(read(windows, alphabet).evidence[:, place]) / alphabet.size
    assert chances.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("alphabet", [DIGITS, PRESSES], ids=lambda alphabet: alphabet.name)
def test_jax_and_numpy_agree(alphabet):
    need_module("jax", "train")
    import jax

    model = model_for(alphabet)
    windows = np.random.default_rng(0).integers(alphabet.size, size=(4, model.network.window))
    forward = jax.jit(model.network.forward, static_argnums=0)
    theirs = forward(jax.numpy, model.weights, model.network.encode(windows, alphabet))
    assert np.asarray(theirs.logit) == pytest.approx(read(windows, alphabet).logit, abs=1e-3)


@pytest.mark.parametrize("length", [20, 21, 30, 31, 99, 100])
def test_windows_cover_a_sequence_from_end_to_end(length):
    places = window_places(length, 20, hop=10)
    assert set(places.ravel()) == set(range(length))
    assert (np.diff(places[:, 0]) <= 10).all()
