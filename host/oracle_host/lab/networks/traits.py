"""How each digit that could come at a place relates to the digits before that place.

People avoid a digit that they used lately and like to step by one. A transformer can learn to see
that from bare digits, but only from far more people than have been recorded.
"""

import numpy as np

from oracle_host.lab.networks.network import Symbols

DIGITS = 10
_LONGEST_GAP = 14
_MOST_USES = 3
_NO_STEP = 2 * DIGITS - 1

TRAIT_SIZES = {
    "digit": DIGITS,
    "step": _NO_STEP + 1,  # from the digit before
    "stride": _NO_STEP + 1,  # from the digit two before
    "gap": _LONGEST_GAP + 1,  # places since its last use; 0 if unused
    "uses": _MOST_USES + 1,
    "pair": 4,  # has it followed the digit before, or led it?
    "habit": 2 * (_MOST_USES + 1),  # uses of this step so far; was the last step the same?
}
TRAIT_VALUES = sum(TRAIT_SIZES.values())
_OFFSETS = np.cumsum([0, *TRAIT_SIZES.values()])[:-1]


def traits(digits: Symbols) -> Symbols:
    """[trait, window, place, candidate], numbered apart so that one table embeds every trait."""
    digits = digits.astype(np.int16)
    candidates = np.arange(DIGITS, dtype=np.int16)
    places = np.arange(digits.shape[1], dtype=np.int16)[:, None]
    used = digits[..., None] == candidates
    last_use = _delayed(np.maximum.accumulate(np.where(used, places, -1), axis=1), 1, -1)
    step = _steps(digits, 1)
    columns = np.broadcast_arrays(
        candidates,
        step,
        _steps(digits, 2),
        np.where(last_use < 0, 0, np.minimum(places - last_use, _LONGEST_GAP)),
        np.minimum(used.cumsum(axis=1, dtype=np.int16) - used, _MOST_USES),
        _pairs(digits, used),
        _habits(digits, step),
    )
    return np.asarray(np.stack(columns) + _OFFSETS[:, None, None, None], np.uint8)


def _delayed(values: Symbols, places: int, filler: int) -> Symbols:
    later = np.full_like(values, filler)
    later[:, places:] = values[:, :-places]
    return later


def _steps(digits: Symbols, back: int) -> Symbols:
    earlier = _delayed(digits, back, -1)[..., None]
    return np.where(earlier < 0, _NO_STEP, np.arange(DIGITS, dtype=np.int16) - earlier + DIGITS - 1)


def _pairs(digits: Symbols, used: Symbols) -> Symbols:
    before = _delayed(digits, 1, -1)
    earlier = np.tri(digits.shape[1], k=-1, dtype=np.float32)
    followed = (earlier * (before[:, :, None] == before[:, None, :])) @ used.astype(np.float32)
    used_before = _delayed(used, 1, 0).astype(np.float32)
    led = (earlier * (before[:, :, None] == digits[:, None, :])) @ used_before
    return np.asarray((followed > 0) + np.int16(2) * (led > 0))


def _habits(digits: Symbols, step: Symbols) -> Symbols:
    taken = np.take_along_axis(step, digits[..., None], axis=2)
    is_taken = taken == np.arange(_NO_STEP + 1)
    uses = np.take_along_axis(is_taken.cumsum(axis=1, dtype=np.int16) - is_taken, step, axis=2)
    return np.asarray(2 * np.minimum(uses, _MOST_USES) + (step == _delayed(taken, 1, -1)))
