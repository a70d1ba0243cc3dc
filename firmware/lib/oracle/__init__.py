"""The table's firmware. The host imports these same files, so each rule exists once."""

VERSION = "2.0.0"
