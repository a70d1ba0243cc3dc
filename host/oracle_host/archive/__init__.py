"""The SQLite archive of everything pulled from one or more tables. docs/storage.md explains it.

Facts are added and never taken back: games, pulls and stints. Decisions can be undone.
Tables and ledgers are worked out from the two whenever they are needed.
"""
