"""The pieces that visitors and technicians read, as `oracle artwork` draws them by default."""

from oracle_host.artwork.publish import drawn
from oracle_host.exhibit.exhibit import Exhibit


def files() -> dict[str, bytes]:
    table, desk = drawn(Exhibit.of()), drawn(Exhibit.of({"LAYOUT": "desk"}))
    return {
        **{f"print/{name}": contents for name, contents in table.items()},
        **{f"desk/overlay.{kind}": desk[f"case-overlay.{kind}"] for kind in ("svg", "pdf")},
    }
