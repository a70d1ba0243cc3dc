"""Until install/ uses setups.py."""

from oracle_host.archive.tables import read_tables

read_exhibits = read_tables
