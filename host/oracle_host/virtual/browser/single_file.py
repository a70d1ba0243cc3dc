"""The page with everything inside it: MicroPython, the firmware and the exhibit's settings."""

import json
from base64 import b64encode
from pathlib import Path

import oracle_host
from oracle_host.errors import BadInputError
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.led_words import words_file
from oracle_host.files.destination import check_output, writing
from oracle_host.files.firmware import code_files
from oracle_host.virtual.browser import page, runtime

MOST_BYTES = 1_500_000
_OF_THE_GAME = ("MACHINE", "LAYOUT", "GAME_LENGTH")  # the rest suit one table in one room
_MARK = rb'<meta name="generator" content="oracle web'
_PORTABLE = ("exhibit/verdict_figures.py", "virtual/leds.py", "virtual/portable/*.py")


def write_page(path: Path, exhibit: Exhibit, package: Path | None) -> None:
    check_output(path, _MARK)
    about = {
        "settings": {key: exhibit.settings[key] for key in _OF_THE_GAME},
        "machines": page.machines_offered(exhibit),
        "words": [say.entries for say in page.words(exhibit)],
        "letters": "".join(exhibit.letters),
        "led_words": words_file(exhibit.languages, exhibit.settings.desk).split(b"\n")[0].decode(),
        "crowd": list(exhibit.crowd),
    }
    script, wasm = runtime.unpacked(runtime.package(package))
    cargo = {"exhibit": json.dumps(about), "wasm": b64encode(wasm).decode(), "files": _sources()}
    html = page.html(exhibit, script, cargo).encode()
    if len(html) > MOST_BYTES:
        raise BadInputError(
            f"The page would be {len(html):,} bytes, and the limit is {MOST_BYTES:,}. "
            "Give the theme a smaller logo, or fewer fonts."
        )
    with writing(path) as draft:
        draft.write_bytes(html)


def _sources() -> dict[str, str]:
    host = Path(oracle_host.__file__).parent
    portable = {
        f"/lib/oracle_host/{path.relative_to(host).as_posix()}": path.read_text(encoding="utf-8")
        for pattern in _PORTABLE
        for path in sorted(host.glob(pattern))
    }
    wanted = ("/lib/oracle/", "/lib/adafruit_debouncer", "/lib/adafruit_ticks")
    firmware = {
        name: code.decode() for name, code in code_files().items() if name.startswith(wanted)
    }
    return firmware | portable | {"/lib/__future__.py": "annotations = None"}
