"""The serial link. docs/protocol.md gives the bytes."""
