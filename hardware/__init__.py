"""The hardware: `source` draws everything else in this folder."""
