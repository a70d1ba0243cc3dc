"""The `oracle` command: installs the table, pulls its games, runs it on a laptop, studies it."""

import sys

from oracle_host._moved import MovedModules

sys.meta_path.insert(0, MovedModules())
