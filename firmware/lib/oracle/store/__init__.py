"""The score and the games, in flash. docs/storage.md gives the reasons and the bytes."""
