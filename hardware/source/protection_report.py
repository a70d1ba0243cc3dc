"""The page and the chart that report the simulation of the input protection."""

from hardware.source import markdown, protection
from hardware.source.netlist import DesignError
from hardware.source.protection import Case, Result
from hardware.source.svg import BLACK, GREY, Page

_CHARTED = {  # the case's name, and how many milliseconds to show
    "5 V, plugged in live": 120,
    "24 V, plugged in live": 3,
    "24 V reversed, plugged in live": 3,
    "12 V, switched on, rising in 500 ms": 600,
}
_INLET, _PANELS = "#c2571a", "#1d5bb5"
_WIDTH, _HEIGHT = 100.0, 44.0


def files() -> dict[str, str]:
    results = {case: protection.simulate(case) for case in (*protection.GOOD, *protection.WRONG)}
    for case, result in results.items():
        if faults := protection.faults(case, result):
            raise DesignError(f"with {case.name}, {' and '.join(faults)}")
    text = markdown.page(
        "protection.md",
        trips=[protection.trip_volts(tolerance) for tolerance in (-1, 0, 1)],
        most=protection.PANEL_MOST_V,
        least=protection.PANEL_LEAST_V,
        sudden=protection.simulate(protection.SUDDEN_FAILURE).panel_v.max(),
        cases=markdown.rows(_row(case, result) for case, result in results.items()),
    )
    page = Page(250, 146)
    page.text("At the inlet", (16, 6), 4, _INLET, bold=True)
    page.text("To the panels", (44, 6), 4, _PANELS, bold=True)
    by_name = {case.name: result for case, result in results.items()}
    for n, (name, milliseconds) in enumerate(_CHARTED.items()):
        _chart(page, (16 + 122 * (n % 2), 22 + 66 * (n // 2)), name, by_name[name], milliseconds)
    return {"protection.md": text, "pcb/protection.svg": page.svg()}


def _row(case: Case, result: Result) -> tuple[str, ...]:
    return (
        case.name,
        f"{abs(result.inlet_v).max():.0f} V",
        f"{round(result.panel_v.min(), 2) + 0:.2f} to {round(result.panel_v.max(), 2) + 0:.2f} V",
        f"{abs(result.amps).max():.1f} A",
        "Runs"
        if case in protection.GOOD
        else "Stays dark"
        if result.panel_v.max() < 2
        else "Cuts off",
    )


def _chart(page: Page, at: tuple[float, float], name: str, result: Result, span_ms: int) -> None:
    left, top = at
    step = 2 if abs(result.inlet_v).max() < 15 else 10
    low = min(0, int(result.inlet_v.min() / step - 0.9)) * step
    high = max(0, int(result.inlet_v.max() / step + 0.9)) * step

    def height(volts: float) -> float:
        return top + _HEIGHT * (high - volts) / (high - low)

    page.text(name, (left, top - 6), 3.8, BLACK, bold=True)
    for volts in range(low, high + 1, step):
        page.line([(left, height(volts)), (left + _WIDTH, height(volts))], "#dcdee2", 0.2)
        page.text(f"{volts} V", (left - 2, height(volts)), 3, GREY, "end")
    for third in range(4):
        x = left + _WIDTH * third / 3
        page.text(f"{span_ms * third // 3} ms", (x, top + _HEIGHT + 4), 3, GREY, "middle")
    shown = result.seconds * 1000 <= span_ms
    across = left + _WIDTH * result.seconds[shown] * 1000 / span_ms
    for wave, colour in ((result.inlet_v, _INLET), (result.panel_v, _PANELS)):
        points = ((round(x, 1), round(height(v), 1)) for x, v in zip(across, wave, strict=False))
        page.line(dict.fromkeys(points), colour, 0.5)
