"""The `oracle` command: installs the table, pulls its games, runs it on a laptop, studies it."""
