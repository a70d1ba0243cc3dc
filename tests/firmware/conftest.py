import pytest

from oracle_host.install.image import drive_files


@pytest.fixture(params=["source", "shrunk"])
def bench(request, bench):
    """Every test of the firmware's behaviour also runs on the files that are really installed."""
    if request.param == "source":
        return bench
    shrunk = {name: data for name, data in drive_files({}, b"").items() if name.endswith(".py")}

    def make(*arguments, files=(), **options):
        # An edited source file needs the names that shrinking takes out of the others.
        edits_code = any(name.endswith(".py") for name in files)
        return bench(*arguments, files=files, code=None if edits_code else shrunk, **options)

    return make
