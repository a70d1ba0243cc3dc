"""Puts into words what has happened between two of the table's answers to `status`.

1.0.0 released this. The page's own words come from caption.py.
"""

from oracle_host.link.requests import Status


def describe(before: Status | None, now: Status) -> str | None:
    if before is None:
        return _lifetime(now)
    player = now.totals.player_points - before.totals.player_points
    machine = now.totals.machine_points - before.totals.machine_points
    if now.in_play:
        if not (player or machine):
            return None
        outcome = {(1, 0): "You fooled it. ", (0, 1): "It guessed you. "}.get((player, machine), "")
        return outcome + _score(*now.in_play)
    if before.in_play and before.totals.next_game == now.totals.next_game:
        player, machine = before.in_play[0] + player, before.in_play[1] + machine
        lead = player - machine
        winner = "You win." if lead > 0 else "The machine wins." if lead < 0 else "A draw."
        return f"Game over. {winner} {_score(player, machine)} {_lifetime(now)}"
    return _lifetime(now) if player or machine else None


def _score(player: int, machine: int) -> str:
    return f"Player {player:,}, Machine {machine:,}."


def _lifetime(status: Status) -> str:
    totals = status.totals
    if totals.score_lost:
        return "The lifetime score could not be read."
    return "Lifetime score: " + _score(totals.player_points, totals.machine_points)
