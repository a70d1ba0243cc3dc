"""Finds the table on USB, without writing to any port."""

import socket
from urllib.parse import urlsplit

from oracle_host.errors import NoTableError, OracleError
from oracle_host.files.places import virtual_port_file

PICO_IDS = (0x239A, 0x80F4)
PRODUCT = "Aaronson Oracle"


def usb_tables() -> list[str]:
    from adafruit_board_toolkit.circuitpython_serial import data_comports

    # Windows does not report a product name, so there any Pico with a data port is a candidate.
    return sorted(
        port.device
        for port in data_comports()
        if (port.vid, port.pid) == PICO_IDS and port.product in (PRODUCT, None)
    )


def find_table() -> str:
    found = usb_tables()
    if len(found) > 1:
        raise OracleError(f"Several tables are connected: {', '.join(found)}. Choose with --port.")
    if found:
        return found[0]
    if virtual := running_virtual_table():
        raise NoTableError(f"No table on USB. For the virtual one, add --port {virtual}")
    raise NoTableError(
        "No table on USB. Check that the cable carries data (some only charge), "
        "and allow ten seconds after plugging it in."
    )


def running_virtual_table() -> str | None:
    try:
        url = virtual_port_file().read_text(encoding="utf-8").strip()
        socket.create_connection(("127.0.0.1", urlsplit(url).port or 0), timeout=0.3).close()
    except (OSError, ValueError):
        return None
    return url
