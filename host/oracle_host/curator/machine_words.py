"""How the report explains each machine, and each guess of its example game."""

from oracle.machines.crowd import crowd_id
from oracle.machines.machine import SURELY_LEFT, SURELY_RIGHT
from oracle.machines.notebook import LONGEST
from oracle.machines.seer import COUNTER_LIMIT
from oracle_host.curator.figures.example_game import ExampleGame, Move
from oracle_host.curator.formats import SIDES, count

MACHINES = {"notebook": "Notebook", "veteran": "Veteran", "shannon": "Shannon's", "seer": "SEER"}
IN_A_SENTENCE = {
    "notebook": "the notebook",
    "veteran": "the veteran",
    "shannon": "Shannon's machine",
    "seer": "SEER",
}
RULES = {
    "notebook": (
        "The notebook counts what the player did after each run of up to five presses. It takes "
        "the longest run that ends with the latest press, has been seen at least twice and leans "
        "one way, and guesses that way. If there is none, it tosses a coin."
    ),
    "veteran": (
        "The veteran counts what the player did after each run of up to five presses, and lets "
        "all six counts vote, together with the habits of a crowd of other people. Its first "
        "guess is a coin toss, and so is a tied vote."
    ),
    "shannon": (
        "Shannon's machine, built at Bell Labs in 1953, knows eight situations: whether the player "
        "won or lost, then stayed or moved, then won or lost. If the player did the same thing the "
        "last two times in this situation, it expects that again. Otherwise it tosses a coin."
    ),
    "seer": (
        "SEER, built by David Hagelbarger at Bell Labs in the 1950s, watches its own play: whether "
        "it won or lost, then stayed or moved, then won or lost. In each of those eight situations "
        "it counts whether staying or moving would have won, and the count stops at "
        f"{COUNTER_LIMIT} either way. It follows that count if it won the last two times there, "
        "and gambles three to one on it if it won once. If it won neither, or the count is level, "
        "it tosses a coin, so that it is hard to exploit."
    ),
}
DECIDERS = {
    "0": "All presses",
    "1": "Last press",
    **{str(length): f"Last {length}" for length in range(2, LONGEST + 1)},
    "situation": "A situation",
    "crowd": "The crowd",
    "coin": "Coin toss",
}


def band_names(told: ExampleGame) -> list[str]:
    """From the top down."""
    if told.has_contexts:
        return [DECIDERS[str(length)] for length in range(LONGEST, -1, -1)]
    results = ("lost", "won")
    return [
        f"{before}, {move}, {after}".capitalize()
        for before in results
        for move in ("stayed", "moved")
        for after in results
    ]


def crowd(crowd_table: int) -> str:
    """Who the veteran's crowd are. The archive does not say what a fitted table was fitted to."""
    shipped = crowd_table in (0, crowd_id(b""))
    return "laboratory volunteers" if shipped else "the people that its crowd table was fitted to"


def explanations(told: ExampleGame) -> list[str]:
    """A sentence or two for each move."""
    reason = {"notebook": _notebooks_reason, "veteran": _veterans_reason}.get(
        told.game.machine, _old_machines_reason
    )
    return [
        f"{reason(told, turn)} The guess was {SIDES[move.guess]} and the press was "
        f"{SIDES[move.press]}: a point to {'Machine' if move.hit else 'Player'}."
        for turn, move in enumerate(told.moves)
    ]


def frames(told: ExampleGame) -> list[dict[str, object]]:
    """What the replay shows at each press."""
    shown: list[dict[str, object]] = []
    hits = 0
    for turn, (move, text) in enumerate(zip(told.moves, explanations(told), strict=True)):
        hits += move.hit
        bands = {"grains": move.grains, "band": move.band, "notes": band_notes(told, turn)}
        shown.append({**bands, "hits": hits, "text": text})
    return shown


def band_notes(told: ExampleGame, turn: int) -> list[str]:
    """For each band from the top: whether it decided, or why the guess fell past it."""
    move = told.moves[turn]
    notes = []
    for band in range(told.bands):
        left, right = _grains(move, band)
        if band == move.band:
            notes.append("decides" if told.game.machine != "veteran" else "pushes hardest")
        elif not told.has_contexts:
            notes.append("not trusted yet" if band == move.consulted else "")
        elif turn < LONGEST - band:
            notes.append("too early")
        elif told.game.machine == "veteran":
            notes.append("votes" if turn else "too early")
        elif 0 <= move.band < band:
            notes.append("not needed")
        else:
            notes.append(("never seen", "seen only once", "tied")[min(left + right, 2)])
    return notes


def _grains(move: Move, band: int) -> list[int]:
    return move.grains[2 * band : 2 * band + 2]


def _counts(told: ExampleGame, turn: int) -> str:
    move = told.moves[turn]
    context = told.game.presses[turn - int(move.decided_by) : turn]
    left, right = _grains(move, move.band)
    return (
        f"{f'After {context}' if context else 'So far'}, the player had gone Left "
        f"{count(left, 'time')} and Right {count(right, 'time')}."
    )


def _notebooks_reason(told: ExampleGame, turn: int) -> str:
    if told.moves[turn].band < 0:
        return "No band had been seen twice and leaned one way, so the notebook tossed a coin."
    return _counts(told, turn)


def _veterans_reason(told: ExampleGame, turn: int) -> str:
    decided_by = told.moves[turn].decided_by
    if decided_by == "coin":
        return f"The {'vote was tied, so it was' if turn else 'first guess is'} a coin toss."
    if decided_by == "crowd":
        return f"No band's own count led the vote, so the habits of {crowd(told.game.crowd)} did."
    return f"{_counts(told, turn)} That pushed the vote hardest."


def _old_machines_reason(told: ExampleGame, turn: int) -> str:
    move, is_seer = told.moves[turn], told.game.machine == "seer"
    if move.consulted < 0:
        return "It takes two presses to make a situation, so the machine tossed a coin."
    situation = (
        f"{'SEER' if is_seer else 'The player'} had {band_names(told)[move.consulted].lower()}."
    )
    if not is_seer:
        if move.band < 0:
            return f"{situation} They had not just done one thing twice there, so it tossed a coin."
        return f"{situation} They had done the same thing the last two times that happened."
    if move.band < 0:
        return f"{situation} Its count there was level or had not won lately, so it tossed a coin."
    if move.odds in (SURELY_LEFT, SURELY_RIGHT):
        return f"{situation} It had won the last two times there, so it followed its count."
    side = "Right" if move.odds * 2 > SURELY_RIGHT else "Left"
    return f"{situation} It had won once in two there, so it gambled three to one on {side}."
