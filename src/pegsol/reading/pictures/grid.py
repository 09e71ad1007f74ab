"""What a layout makes of a picture's lines, before anyone knows what the symbols mean."""

from collections import Counter
from functools import cached_property
from itertools import chain

from pegsol.model.value import Value
from pegsol.reading.legend import BLANK

ABSENT = ""  # no cell is drawn here, as beside a triangle. Unlike a blank, this is never a hole


class Grid(Value):
    rows: list[list[str]]  # a symbol for each cell. The rows may differ in length
    lattice: str | None = None  # if the layout shows it
    is_boxed: bool = False  # bars, commas or quotes mark each cell, so a blank cell was written on purpose
    is_spaced: bool = False  # blanks part the cells
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each symbol stands. A blank is not counted."""
        return Counter(filter(str.strip, chain.from_iterable(self.rows)))

    @cached_property
    def spans(self) -> list[range]:
        """For each row, the columns from the first that is not blank to the last."""
        columns = ([c for c, symbol in enumerate(row) if symbol != BLANK] for row in self.rows)
        return [range(each[0], each[-1] + 1) if each else range(0) for each in columns]

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of rows and columns. A margin is no column, unless its cells are boxed."""
        left = min((span.start for span in self.spans if span), default=0)
        width = max(map(len, self.rows)) if self.is_boxed else max(span.stop for span in self.spans) - left
        return len(self.rows), width
