"""The SQLite archive of everything pulled from one or more tables. docs/records.md explains it.

Facts are added and never taken back: games, pulls and stints. Decisions can be undone.
Exhibits and ledgers are worked out from the two whenever they are needed.
"""
