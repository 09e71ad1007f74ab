"""A sheet is figures in rows, under a title: one picture, or HTML that a printer can break into pages.

Lengths are in hole spacings. A letter is taken to be a little over half as wide as its font's size.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from pegsol.model import Point
from pegsol.showing.figures import DARK, PAPER, Element, Figure, Scene, Text, escape

SCALE = 26  # pixels for each hole spacing
SHEET_WIDTH = 28  # what a printed page holds at full size
DETAILED_WIDTH = 35  # of a sheet whose panels have details. It is printed a little smaller
PROOF_WIDTH = 13  # what a phone's screen holds
LINE = 0.75  # the height of a line in a caption or in the paragraph
NOTE_LINE = 0.62  # the height of a line in a note
CAPTION_LETTERS = 42  # a longer caption is wrapped

_STYLE = "svg{display:block;max-width:100%;height:auto;break-inside:avoid}@media print{svg>rect{fill:none}}"
# A phone lays out an SVG file as if its screen were three times as wide, so there a proof must fill it.
_FILL = "@media (pointer:coarse){svg.pegsol-proof:root{width:100%;height:auto}}"
_DARK_RULES = "".join(
    f'.pegsol-proof [{paint}="{light}"]{{{paint}:{dark}}}'
    for light, dark in DARK.items()
    for paint in ("fill", "stroke")
)


class Placed(NamedTuple):
    """Shapes that are scaled, and then moved to a corner."""

    shapes: Sequence[Element]
    x: float = 0
    y: float = 0
    scale: float = 1

    def svg(self) -> str:
        drawn = "".join(shape.svg() for shape in self.shapes)
        return f'<g transform="translate({self.x:.2f} {self.y:.2f}) scale({self.scale:.3g})">{drawn}</g>'


Band = tuple[float, list[Placed]]  # a strip across the sheet, which no page break may cut, and its height


class Panel(NamedTuple):
    caption: str  # one line or more, above the figure
    scene: Scene
    figure: Figure
    note: str = ""  # below the figure
    details: Sequence["Panel"] = ()  # small figures of one size, which take a second cell beside this figure


class Sheet:
    """A proof is read on a screen, so its sheet is narrow and follows the screen's dark mode."""

    def __init__(
        self, title: str, panels: Sequence[Panel], paragraph: str = "", is_proof: bool = False
    ) -> None:
        self.title = title
        self._is_proof = is_proof
        captions = [0.29 * len(line) + 0.8 for panel in panels for line in _lines(panel.caption)]
        cell = max([1, *captions, *(panel.scene.width for panel in panels)])  # the width of every panel
        widest = DETAILED_WIDTH if any(panel.details for panel in panels) else SHEET_WIDTH
        rows = _in_rows(panels, int((PROOF_WIDTH if is_proof else widest) // cell))
        columns = max([1, *(sum(map(_cells, row)) for row in rows)])
        self.width = max(columns * cell + 0.6, 0.36 * len(title) + 1.2, PROOF_WIDTH if paragraph else 0)
        self.bands = [
            _heading(title, paragraph, self.width) if title else (0.2, []),
            *(_row(row, cell) for row in rows),
        ]

    def svg(self) -> str:
        return self._picture(self.bands, corner_radius=0.3)

    def strips(self) -> str:
        """An SVG for the heading and for each row. In HTML, a printer breaks pages only between them."""
        return "".join(self._picture([band], corner_radius=0) for band in self.bands)

    def html(self) -> str:
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
            f"<title>{escape(self.title)}</title><style>{_STYLE}</style>\n{self.strips()}"
        )

    def _picture(self, bands: Sequence[Band], corner_radius: float) -> str:
        width, height = self.width, 0.0
        body = ""
        for band_height, groups in bands:
            svg = "\n".join(group.svg() for group in groups)
            body += f'<g transform="translate(0 {height:.2f})">{svg}</g>\n'
            height += band_height
        css_class = style = ""
        if self._is_proof:
            css_class = ' class="pegsol-proof"'
            style = f"<style>@media screen and (prefers-color-scheme: dark) {{{_DARK_RULES}}}{_FILL}</style>"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2f} {height:.2f}" role="img" '
            f'width="{width * SCALE:.0f}" height="{height * SCALE:.0f}" font-family="system-ui,sans-serif"'
            f"{css_class}>\n<title>{escape(self.title)}</title>{style}\n"
            f'<rect width="{width:.2f}" height="{height:.2f}" rx="{corner_radius}" fill="{PAPER}"/>\n'
            f"{body}</svg>\n"
        )


def _lines(words: str, letters: int = CAPTION_LETTERS) -> list[str]:
    return [line for paragraph in words.split("\n") for line in wrap(paragraph, letters)]


def _heading(title: str, paragraph: str, width: float) -> Band:
    lines = wrap(paragraph, int((width - 1.2) / 0.28))
    texts = [Text(title, (0.6, 0.8), 0.6, anchor="start", weight="bold")]
    texts += [Text(line, (0.6, 1.7 + LINE * i), 0.5, anchor="start") for i, line in enumerate(lines)]
    return 1.5 + LINE * len(lines), [Placed(texts)]


def _cells(panel: Panel) -> int:
    return 2 if panel.details else 1


def _in_rows(panels: Sequence[Panel], columns: int) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or sum(map(_cells, [*rows[-1], panel])) > columns:
            rows.append([])
        rows[-1].append(panel)
    return rows


def _row(panels: Sequence[Panel], cell: float) -> Band:
    """The figures line up below the tallest caption."""
    top = 0.15 + LINE * max(len(_lines(panel.caption)) for panel in panels)
    groups, heights, left = [], [], 0.3
    for panel in panels:
        height = panel.scene.height
        above, below = _lines(panel.caption), _lines(panel.note, int((cell - 0.6) / 0.24))
        shapes = list(panel.figure)
        for i, line in enumerate(above, 1 - len(above)):
            shapes.append(Text(line, (0.3, -0.3 + LINE * i), 0.5, anchor="start", weight="600"))
        for i, line in enumerate(below):
            shapes.append(Text(line, (0.3, height + 0.35 + NOTE_LINE * i), 0.44, anchor="start"))
        groups.append(Placed(shapes, left, top))
        heights.append(height + NOTE_LINE * len(below))
        if panel.details:
            groups += _details(panel.details, (left + cell, top), cell - 0.3, heights[-1])
        left += cell * _cells(panel)
    return top + max(heights) + 0.2, groups


def _details(details: Sequence[Panel], corner: Point, width: float, height: float) -> Iterator[Placed]:
    """Small figures in a box, in as many columns as let them be largest."""
    scene = details[0].scene

    def scale_in(columns: int) -> float:
        rows = ceil(len(details) / columns)
        return min(0.8, width / columns / scene.width, (height / rows - NOTE_LINE) / scene.height)

    columns = max((2, 3), key=scale_in)
    scale = scale_in(columns)
    for i, detail in enumerate(details):
        row, column = divmod(i, columns)
        x, y = corner[0] + column * width / columns, corner[1] + row * (NOTE_LINE + scale * scene.height)
        size = min(0.44, 1.75 * width / columns / len(detail.caption))
        yield Placed([Text(detail.caption, (0.1, 0.35), size, anchor="start")], x, y)
        yield Placed(list(detail.figure), x, y + NOTE_LINE, scale)
