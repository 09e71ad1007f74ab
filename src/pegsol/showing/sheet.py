"""Figures in rows, under a title: as one SVG, or as HTML that a printer can break into pages."""

from collections.abc import Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from pegsol.showing import scene as look
from pegsol.showing.figures import text
from pegsol.showing.scene import Scene

SCALE = 26  # pixels for each hole spacing
SHEET_WIDTH, PROOF_WIDTH = 28, 13  # in hole spacings: what a printed page holds at full size, and a phone
CAPTION, LINE, NOTE = 0.9, 0.75, 0.62  # heights
_STYLE = "svg{display:block;max-width:100%;height:auto;break-inside:avoid}@media print{svg>rect{fill:none}}"
_DARK = "<style>@media screen and (prefers-color-scheme: dark) {{{}}}</style>".format(
    "".join(
        f'.pegsol-proof [{paint}="{light}"]{{{paint}:{dark}}}'
        for light, dark in look.DARK.items()
        for paint in ("fill", "stroke")
    )
)


class Panel(NamedTuple):
    caption: str  # one line or more, above the figure
    view: Scene
    figure: str
    note: str = ""  # below it


class Band(NamedTuple):
    """A strip across the sheet, which no page break may cut."""

    height: float
    shapes: str


class Sheet(NamedTuple):
    title: str
    panels: Sequence[Panel]
    paragraph: str = ""
    is_proof: bool = False  # that is read on a screen: it is narrow, and follows the dark mode

    def svg(self) -> str:
        width, bands = self._laid_out()
        return self._picture(width, bands)

    def html(self) -> str:
        width, bands = self._laid_out()
        return "\n".join(
            [
                '<!doctype html><html lang="en"><meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width,initial-scale=1">',
                f"<title>{escape(self.title)}</title><style>{_STYLE}</style>",
                *(self._picture(width, [band], corner=0) for band in bands),
            ]
        )

    def _picture(self, width: float, bands: Sequence[Band], corner: float = 0.3) -> str:
        parts, height = [], 0.0
        for band in bands:
            parts.append(f'<g transform="translate(0 {height:.2f})">{band.shapes}</g>')
            height += band.height
        head = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2f} {height:.2f}" role="img" '
            f'width="{width * SCALE:.0f}" height="{height * SCALE:.0f}" font-family="system-ui,sans-serif"'
            + ' class="pegsol-proof"' * self.is_proof
            + ">",
            f"<title>{escape(self.title)}</title>" + _DARK * self.is_proof,
            f'<rect width="{width:.2f}" height="{height:.2f}" rx="{corner}" fill="{look.PAPER}"/>',
        ]
        return "\n".join([*head, *parts, "</svg>\n"])

    def _laid_out(self) -> tuple[float, list[Band]]:
        """Its width, and its bands from the top."""
        panels = self.panels
        captions = (0.29 * len(line) + 0.8 for panel in panels for line in _lines(panel.caption, 42))
        cell = max([1, *captions, *(panel.view.width for panel in panels)])
        columns = max(1, min(len(panels), int((PROOF_WIDTH if self.is_proof else SHEET_WIDTH) // cell)))
        width = max(columns * cell + 0.6, 0.36 * len(self.title) + 1.2, PROOF_WIDTH * bool(self.paragraph))
        lines = wrap(self.paragraph, int((width - 1.2) / 0.28))
        head = [
            text(self.title, (0.6, 0.8), 0.6, more='font-weight="bold"'),
            *(text(line, (0.6, 1.7 + LINE * i), 0.5, more="") for i, line in enumerate(lines)),
        ]
        rows = (_row(panels[first : first + columns], cell) for first in range(0, len(panels), columns))
        return width, [Band(1.5 + LINE * len(lines), "\n".join(head)), *rows]


def _lines(words: str, width: int) -> list[str]:
    return [row for line in words.split("\n") for row in wrap(line, width)]


def _row(panels: Sequence[Panel], cell: float) -> Band:
    captions = [_lines(panel.caption, 42) for panel in panels]
    notes = [_lines(panel.note, int((cell - 0.6) / 0.24)) for panel in panels]
    top = CAPTION + LINE * (max(map(len, captions)) - 1)

    def shapes() -> Iterator[str]:
        for column, (panel, above, below) in enumerate(zip(panels, captions, notes, strict=True)):
            yield f'<g transform="translate({0.3 + column * cell:.2f} {top:.2f})">{panel.figure}'
            for i, line in enumerate(above, 1 - len(above)):
                yield text(line, (0.3, -0.3 + LINE * i), 0.5, more='font-weight="600"')
            for i, line in enumerate(below):
                yield text(line, (0.3, panel.view.height + 0.35 + NOTE * i), 0.44, more="")
            yield "</g>"

    heights = (panel.view.height + NOTE * len(below) for panel, below in zip(panels, notes, strict=True))
    return Band(top + max(heights) + 0.2, "\n".join(shapes()))
