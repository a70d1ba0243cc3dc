"""Where the tool keeps its files. ORACLE_HOME moves them all."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("ORACLE_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("aaronson-oracle", appauthor=False)


def archive_file(chosen: str | Path | None) -> Path:
    return Path(chosen or data_folder() / "archive.sqlite")


def receipts_folder() -> Path:
    return data_folder() / "receipts"


def virtual_state_folder(chosen: Path | None) -> Path:
    return chosen or data_folder() / "virtual-table"


def virtual_port_file() -> Path:
    """Holds the socket:// URL of the virtual table that was started last."""
    return data_folder() / "virtual-port.txt"
