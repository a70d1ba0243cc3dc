"""The SQLite archive of everything pulled from one or more tables."""
