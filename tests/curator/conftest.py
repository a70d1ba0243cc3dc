import pytest


@pytest.fixture
def archive(data_folder):
    """Where the commands look when they are given no --archive."""
    return data_folder / "archive.sqlite"
