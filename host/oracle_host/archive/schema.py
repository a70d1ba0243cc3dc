"""The archive's tables. docs/data-dictionary.md describes each column."""

import sqlite3

from oracle_host.archive import analysis

APPLICATION_ID = 0x4F52434C  # "ORCL"
FORMAT_VERSION = 3

_TABLES = f"""
CREATE TABLE IF NOT EXISTS games (
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    started INTEGER,                -- Unix time; null if unknown
    seconds REAL,                   -- first press to last; null if unknown
    ending TEXT NOT NULL,           -- finished, abandoned or interrupted
    machine TEXT NOT NULL,
    crowd INTEGER NOT NULL,         -- crowds.id for the veteran, else 0
    presses TEXT NOT NULL,          -- L and R
    guesses TEXT NOT NULL,
    player_points INTEGER NOT NULL,
    machine_points INTEGER NOT NULL,
    stint INTEGER NOT NULL,
    repeat INTEGER NOT NULL DEFAULT 0, -- how many other games had this number first
    stamp INTEGER,                  -- the start as logged: Unix time, or seconds since power-on
    {analysis.COLUMNS},
    PRIMARY KEY (table_id, number, repeat)
);
CREATE TABLE IF NOT EXISTS stints (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    cause TEXT NOT NULL,            -- new, restore or jump
    first_game INTEGER NOT NULL,
    start_player INTEGER NOT NULL,
    start_machine INTEGER NOT NULL,
    next_game INTEGER NOT NULL,     -- as far as the archive has seen it
    end_player INTEGER NOT NULL,
    end_machine INTEGER NOT NULL,
    replaced_player INTEGER NOT NULL, -- the score that a restore wrote over
    replaced_machine INTEGER NOT NULL,
    place TEXT,                     -- where the log holds the restore: page/record
    seen INTEGER NOT NULL,          -- highest for the stint that had news last
    became TEXT,                    -- the table that its Pico served next
    pico TEXT,
    took_over INTEGER DEFAULT 0     -- with it, the Pico began to serve the table
);
CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,            -- Unix time
    kind TEXT NOT NULL,             -- open, continues, move or apart
    table_id TEXT NOT NULL,
    stint INTEGER NOT NULL,
    game INTEGER,
    other_table TEXT,
    reason TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    made_by INTEGER                 -- the stint whose restore made it, or null if by hand
);
CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    before_game INTEGER NOT NULL,
    kind TEXT NOT NULL,             -- fault, or stuck
    detail TEXT NOT NULL,
    UNIQUE (table_id, before_game, kind, detail)
);
CREATE TABLE IF NOT EXISTS pulls (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    virtual INTEGER NOT NULL,
    at INTEGER NOT NULL,            -- Unix time, by the computer's clock
    firmware TEXT NOT NULL,
    player_points INTEGER NOT NULL, -- the lifetime score, with any game then in play
    machine_points INTEGER NOT NULL,
    in_play_player INTEGER NOT NULL,
    in_play_machine INTEGER NOT NULL,
    score_lost INTEGER NOT NULL,
    next_to_end INTEGER NOT NULL,   -- every game before this one was over
    left_presses INTEGER NOT NULL,
    right_presses INTEGER NOT NULL,
    settings TEXT NOT NULL,         -- JSON
    crowd BLOB NOT NULL,            -- empty for the shipped one
    clock TEXT NOT NULL,
    stint INTEGER NOT NULL,
    trusted_time INTEGER,           -- `at`, or if that was doubted the table's last known time
    pico TEXT,
    words BLOB DEFAULT x'',         -- empty for English, and in all but a stint's last pull
    lacking TEXT DEFAULT '',        -- what of the table's setup this Pico has yet to be given
    boot INTEGER,                   -- the same until the Pico restarts
    first_game_of_boot INTEGER,
    powered_on INTEGER              -- Unix time; null if unknown
);
CREATE TABLE IF NOT EXISTS pages (fingerprint BLOB PRIMARY KEY, stint INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS crowds (id INTEGER NOT NULL, data BLOB PRIMARY KEY)
"""


def create_tables(archive: sqlite3.Connection) -> None:
    """Inside the caller's transaction, which `executescript` would commit."""
    for statement in (*_TABLES.split(";\n"), *analysis.INDEXES):
        archive.execute(statement)
    archive.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    archive.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
