"""How the verdict does on recorded people, in per cent, by the length of a game.

From benchmarks/verdict.py, with each person's study left out of the fit (docs/machines.md).
"""

CAUGHT_AS_HUMAN = {20: 22, 30: 30, 50: 40, 75: 61, 100: 75, 150: 83, 200: 91}
# Of a person's list and a coin's, the one with more evidence is the person's.
FAKE_SPOTTED = {20: 66, 30: 72, 50: 80, 75: 88, 100: 91, 150: 95, 200: 97}
