"""How a table's id is spelled. The letter in front stops spreadsheets reading it as a number."""


def spelled(table: bytes) -> str:
    return "t" + table.hex()


def stored(table_id: str) -> bytes:
    return bytes.fromhex(table_id.removeprefix("t"))
