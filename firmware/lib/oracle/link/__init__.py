"""The serial link. docs/storage.md gives the bytes."""
