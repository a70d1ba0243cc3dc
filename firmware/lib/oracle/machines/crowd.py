"""The crowd table: a version byte, the veteran's weights, and a CRC-32, all little-endian."""

from __future__ import annotations

import struct
from binascii import a2b_base64, crc32

from oracle import checksum

VERSION = 1
BAND_WEIGHTS = 12  # for context lengths 0 to 5: alone, then pooled
HABITS = 127  # a bias for each run of up to six stays and switches
WEIGHT_UNIT = 1024  # one unit of log-odds
_WEIGHTS = "<" + str(BAND_WEIGHTS + HABITS) + "h"
_SIZE = 1 + struct.calcsize(_WEIGHTS) + checksum.SIZE

# Fitted on six studies, which docs/credits.md credits. docs/machines.md gives the command.
SHIPPED = a2b_base64(
    b"AYABAAAa/7IB8wEvAp//LgOVAAEBhgG3AXEANwCQAIcABQApAD0BkgCc/zMAkQHLAPD/CAAMAZ0A"
    b"MP/V/9UBjAAyAPD/PQDPAIP/awCBAcwA0//U/wwBtwDY/kf/KwIDAOkA9v/r/wkBpv+gAI4ByACl"
    b"/7//zAC/ACX/4v/CAa4Axv/Q/ycA0wBG/1YAUQG2AOH/z//LAPUATf6Q/lQCa/+RAaj/y//7AA4A"
    b"oQBqAaMAjv+7/9QAFQEd/6L/5AF8AFT/mf9NANoAUP/k/zoBuADm/+P/XwCvABn/Yf81AhgAzgA3"
    b"AOj/OAGE/7AA4AHaAJX/1v9lAJUAMv9NAJsB/wC+/83/FwCnABv/hwAnAWwAw/+o/3sATXXaFA=="
)


def pack(weights: list[int]) -> bytes:
    body = bytes([VERSION]) + struct.pack(_WEIGHTS, *weights)
    return body + checksum.of(body)


def check(crowd: bytes) -> None:
    if crowd and crowd[0] != VERSION:
        raise ValueError(f"the crowd table is version {crowd[0]}, not {VERSION}")
    if len(crowd) != _SIZE:
        raise ValueError(f"the crowd table has {len(crowd)} bytes, not {_SIZE}")
    if not checksum.holds(crowd):
        raise ValueError("the crowd table fails its checksum")


def unpack(crowd: bytes) -> tuple[int, ...]:
    check(crowd)
    return struct.unpack_from(_WEIGHTS, crowd, 1)


def crowd_id(crowd: bytes) -> int:
    """From 1 to 65535, for a game's record. An empty table means the shipped one."""
    return crc32((crowd or SHIPPED)[: -checksum.SIZE]) % 65535 + 1
