"""Language files as a museum would edit them."""

import json

from oracle_host.exhibit.language import english


def language_file(path, changes=(), encoding="utf-8"):
    """English, with some entries changed. An entry that is changed to None is left out."""
    entries = {**english().entries, **dict(changes)}
    lines = (
        f"{entry} = {json.dumps(text, ensure_ascii=False)}\n"
        for entry, text in entries.items()
        if text is not None
    )
    path.write_text("".join(lines), encoding=encoding)
    return path
