"""What goes on each printed piece: the entries that it says, and its template's data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from io import BytesIO

import segno

from oracle.buttons import STUCK_MS
from oracle.display.layout import BANDS
from oracle_host.artwork import figures, led_cards
from oracle_host.artwork.typeset import Piece
from oracle_host.errors import BadInputError
from oracle_host.exhibit import geometry
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import LETTERS, Words, entries_of
from oracle_host.exhibit.verdict_figures import FAKE_SPOTTED

PAPERS = {"a4": (297, 210), "letter": (279.4, 215.9)}  # on their sides
OPTIONAL = {"second-panel": "panel", "teachers-sheet": "teacher"}  # and the section for each
LONGEST_ADDRESS = 200  # a longer one's QR code is too fine for a phone at arm's length
_LONGEST_PRINTED_ADDRESS = 60


def pieces(exhibit: Exhibit, address: str | None = None) -> list[Piece]:
    """`address` is where the museum has put the web page."""
    return [
        *overlays(exhibit),
        wall_label(exhibit, address),
        second_panel(exhibit),
        cabinet_card(exhibit),
        teachers_sheet(exhibit, address),
        led_proof(exhibit),
    ]


def overlays(exhibit: Exhibit) -> Iterator[Piece]:
    if exhibit.settings.desk:
        drawings, own = {"overlay": "desk", "case-overlay": "desk-case"}, []
    else:
        drawings, own = {"overlay": "console", "peek-strip": "peek-strip"}, ["overlay"]
    words = _words(exhibit, ["exhibit.question", "exhibit.rule", *own])
    data = {
        "title": _title(exhibit, "exhibit.question"),
        "at": {name: value for name, value in vars(geometry).items() if name.isupper()},
    }
    for name, drawing in drawings.items():
        yield Piece(name, "overlay", words, {**data, "drawing": drawing}, exhibit.theme)
    for name, paper in PAPERS.items():
        tiles = {**data, "drawings": list(drawings.values()), "paper": paper}
        yield Piece(f"overlay-{name}", "tiles", words, tiles, exhibit.theme, ("pdf",))


def wall_label(exhibit: Exhibit, address: str | None = None) -> Piece:
    machine = exhibit.machine
    own = [entry for entry in entries_of(["label"]) if address or entry != "label.qr"]
    entries = ["exhibit.name", "exhibit.question", f"{machine}.credit", *own]
    cards = [] if exhibit.settings.desk else led_cards.verdict_cards(exhibit)
    data = {
        "title": _title(exhibit, "exhibit.question"),
        "machine": machine,
        "cards": [card.svg for card in cards if not card.sliding],
        **figures.STRIPS,
        **_link(address),
    }
    words = _words(exhibit, entries, **figures.measured(machine, exhibit.settings.game_length))
    return Piece("wall-label", "wall-label", words, data, exhibit.theme)


def second_panel(exhibit: Exhibit) -> Piece:
    machine = exhibit.machine
    game = figures.example_game(machine)
    # Only the console has lamps to peek at.
    proof, unused = ("check", "panel.peek") if exhibit.settings.desk else ("peek", "panel.check")
    own = [entry for entry in entries_of(["panel"]) if not entry.startswith(unused)]
    rows = entries_of(["bands" if game.machine.rows == BANDS else "situations"])
    entries = [*own, *rows, *(f"{machine}.{part}" for part in ("how", "rows", "example"))]
    example = {
        "presses": " ".join(exhibit.letters[press == "R"] for press in figures.EXAMPLE),
        "grains": list(game.why.grains),
        "decider": game.why.decider,
        "guess": game.guess,
    }
    title = _title(exhibit, "panel.title")
    data = {"title": title, "machine": machine, "proof": proof, "rows": rows, "example": example}
    words = _words(exhibit, entries, guess=exhibit.letters[game.guess])
    return Piece("second-panel", "second-panel", words, data, exhibit.theme)


def cabinet_card(exhibit: Exhibit) -> Piece:
    def on_the_leds(entry: str, **blanks: str) -> str:
        each = (exhibit.words(language, entry, **blanks).text for language in exhibit.languages)
        return ", ".join(each).replace("\n", " ")

    settings = exhibit.settings.values
    blanks = {
        **settings,
        **{key: _pin(value) for key, value in settings.items() if key.startswith("PIN_")},
        "table": f'"{settings["NAME"]}"' if settings["NAME"] else "NAME",
        "languages": " then ".join(language.code for language in exhibit.languages),
        "stuck": ", ".join(on_the_leds("leds.stuck", side=side) for side in exhibit.letters),
        "not_saving": on_the_leds("leds.not_saving"),
        "stuck_seconds": str(STUCK_MS // 1000),
    }
    data = {"title": "Aaronson Oracle: from symptom to cure", "blanks": blanks}
    return Piece("cabinet-card", "cabinet-card", _words(exhibit, []), data, exhibit.theme)


def teachers_sheet(exhibit: Exhibit, address: str | None = None) -> Piece:
    quoted = {"section": "lesson.title", "button": "lesson.judge"}
    borrowed = ["lesson.record", *quoted.values(), *(f"label.{name}" for name in figures.STRIPS)]
    entries = entries_of(["language.code", "teacher", *borrowed])
    words = []
    for language in exhibit.languages:
        blanks = {blank: exhibit.words(language, entry).text for blank, entry in quoted.items()}
        record = {"number": 100, "right_picks": FAKE_SPOTTED[100]}
        words.append([exhibit.words(language, entry, **blanks, **record) for entry in entries])
    data = {"title": _title(exhibit, "lesson.title"), **figures.STRIPS, **_link(address, "#lesson")}
    return Piece("teachers-sheet", "teachers-sheet", words, data, exhibit.theme, ("pdf",))


def led_proof(exhibit: Exhibit) -> Piece:
    languages = [
        {"code": each.code, "cards": [*map(asdict, led_cards.every_card(exhibit, each))]}
        for each in exhibit.languages
    ]
    title = "The desk, one line at a time" if exhibit.settings.desk else "The cards on the LEDs"
    data = {"title": title, "languages": languages}
    return Piece("led-proof", "led-proof", _words(exhibit, []), data, exhibit.theme, ("pdf",))


def _words(exhibit: Exhibit, names: Iterable[str], **blanks: object) -> list[list[Words]]:
    entries = entries_of(["language.code", *LETTERS, *names])
    return [
        [exhibit.words(language, entry, **blanks) for entry in entries]
        for language in exhibit.languages
    ]


def _title(exhibit: Exhibit, entry: str) -> str:
    return exhibit.words(exhibit.languages[0], entry).text


def _link(address: str | None, section: str = "") -> dict[str, str | None]:
    """The QR code as an SVG, and the address as it is printed beside it if it is short."""
    if address is None:
        return {"qr": None}
    if not re.fullmatch(rf"https?://[^\s/?#]\S{{0,{LONGEST_ADDRESS}}}", address, re.IGNORECASE):
        raise BadInputError(
            "--qr needs the page's whole address, such as https://museum.example/oracle, with no "
            f"spaces and at most {LONGEST_ADDRESS} characters."
        )
    code, target = BytesIO(), address.partition("#")[0] + section if section else address
    segno.make_qr(target, error="m").save(code, kind="svg", light="#fff")
    short = address.partition("://")[2].partition("#")[0].rstrip("/")
    readable = short.isascii() and len(short) <= _LONGEST_PRINTED_ADDRESS
    return {"qr": code.getvalue().decode(), "address": short if readable else ""}


def _pin(name: str) -> str:
    """Every fifth leg of a Pico is ground, and GP26 to GP28 stand apart."""
    number = int(name.removeprefix("GP"))
    leg = {26: 31, 27: 32, 28: 34}.get(number, number + 1 + (number + 2) // 4)
    return f"{name}, Pico pin {leg}"
