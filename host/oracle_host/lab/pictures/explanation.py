"""One window's explanation, on one page."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import SubFigure

from oracle_host.exhibit.plot_style import AMBER, BLUE, DARK_GREY, GREY, INK, PALE_GREY
from oracle_host.lab.explain import Explanation
from oracle_host.lab.networks.network import Floats
from oracle_host.lab.pictures.canvas import canvas

_SHADES = LinearSegmentedColormap.from_list("attention", ["white", INK])
_MAPS_ACROSS = 4
_TRACES = {
    "attention": "Attention: where the class token looks in the last layer",
    "rollout": "Rollout: its attention multiplied through both layers",
    "flow": "Flow: the most that can reach it from each digit",
}


def draw(found: Explanation, title: str, place: str, path: Path) -> None:
    heads = np.array(found.silencing)
    map_rows = 1 if heads.size <= _MAPS_ACROSS else 2
    heights = [6, 3.1 * map_rows]
    with canvas(path, title, 12, sum(heights)) as figure:
        grid = figure.add_gridspec(2, 2, width_ratios=[1.75, 1], height_ratios=heights)
        digits, checks, lower = map(figure.add_subfigure, (grid[0, 0], grid[0, 1], grid[1, :]))
        _heading(digits, f"{place}. Each method's top four are solid.")
        _digits(digits, found)
        _heading(checks, "Checks, in log odds")
        masking, silencing = checks.subplots(2, 1, height_ratios=[5, heads.size])
        _masking(masking, found)
        _silencing(silencing, heads)
        _heading(
            lower, "Attention. Each row looks at the columns; darker is more. C is the class token."
        )
        _maps(lower, found, map_rows)


def _heading(part: SubFigure, text: str) -> None:
    part.suptitle(text, x=0.12 * part.dpi / part.bbox.width, ha="left", fontweight="bold", size=11)


def _sides(values: Floats) -> list[str]:
    return [BLUE if value > 0 else AMBER for value in values]


def _digits(part: SubFigure, found: Explanation) -> None:
    lead, *others = found.importance
    rows = part.subplots(1 + len(others), 1, height_ratios=[2.6, *[1] * len(others)])
    places = np.arange(len(found.digits))
    for axes, method in zip(rows, found.importance, strict=True):
        values, is_sound = np.array(found.importance[method]), method in found.beats_chance
        shade = INK if is_sound else GREY
        bars = axes.bar(places, values, color=shade if method in _TRACES else _sides(values))
        for place, bar in enumerate(bars):
            bar.set_alpha(1 if place in found.singled_out[method] else 0.35)
        axes.set_xticks(places, list(found.digits), family="monospace")
        axes.tick_params(axis="x", length=0, labelsize=15 if method == lead else 10)
        axes.set_xlim(-0.6, len(places) - 0.4)
        label = "Usually beats chance" if is_sound else "Usually worse than chance"
        axes.set_title(
            label,
            loc="right",
            color=INK if is_sound else DARK_GREY,
            weight="bold" if is_sound else "normal",
        )
        if method in _TRACES:
            axes.set(title=_TRACES[method], ylabel="Share")
        else:
            _label_log_odds(axes, found, method)


def _label_log_odds(axes: Axes, found: Explanation, method: str) -> None:
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.spines.bottom.set_visible(False)
    axes.set_ylabel("Log odds")
    if method == "occlusion":
        axes.set_title(
            "Occlusion: each digit, against a random digit in its place\n"
            "Up if it makes the window look more like a person's; down if less"
        )
        return
    axes.set_title(
        "Evidence: up if foreseen, like a person's digit; down if a surprise\n"
        f"The digits add up to {sum(found.importance['evidence']):+z.1f}, "
        f"and the class token adds {found.class_token:+z.1f}"
    )


def _ranking(axes: Axes, names: list[str], values: Floats, colours: list[str]) -> None:
    axes.bar_label(
        axes.barh(names, values, color=colours), fmt="{:+z.2f}".format, padding=3, size=9
    )
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.invert_yaxis()
    axes.use_sticky_edges = False
    axes.margins(x=0.3, y=0.02)
    axes.set_xticks([])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _masking(axes: Axes, found: Explanation) -> None:
    colours = [INK if method in found.beats_chance else GREY for method in found.importance]
    values = np.array(list(found.masking.values()))
    _ranking(axes, list(map(str.capitalize, found.masking)), values, [*colours, PALE_GREY])
    axes.set_title("How far masking the top four\nweakens the verdict")


def _silencing(axes: Axes, shifts: Floats) -> None:
    names = [_head_name(*head) for head in np.ndindex(shifts.shape)]
    _ranking(axes, names, shifts.ravel(), _sides(shifts.ravel()))
    axes.set_title("How far silencing a head\nmoves it towards a person")


def _head_name(layer: int, head: int) -> str:
    return f"Layer {layer + 1}, head {head + 1}"


def _maps(part: SubFigure, found: Explanation, rows: int) -> None:
    maps = np.array(found.attention)
    grid = part.subplots(rows, np.size(found.silencing) // rows).reshape(maps.shape[:2])
    tokens = ["C", *found.digits]
    for head, axes in np.ndenumerate(grid):
        axes.imshow(maps[head], cmap=_SHADES, norm=PowerNorm(0.6, 0, 1))
        axes.set_title(_head_name(*head))
        axes.set_xticks(range(len(tokens)), tokens)
        axes.set_yticks(range(len(tokens)), tokens)
        axes.tick_params(length=0, labelsize=7, pad=2)
        axes.spines[:].set(visible=True, color=PALE_GREY)
