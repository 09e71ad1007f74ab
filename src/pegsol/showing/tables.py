"""Counts, censuses and tablebases as text, with tables. Counts and censuses also as HTML, for Jupyter."""

from collections.abc import Iterator, Sequence
from html import escape

from pegsol.model import Answer, Stats, counted
from pegsol.model.counts import COLUMNS, Census, CensusLevel, Count
from pegsol.showing.text import Writer, duration

Table = list[list[str]]  # with its headings first


def table(out: Writer, answer: Answer) -> Iterator[str]:
    if isinstance(answer, Census):
        yield from aligned(out, _levels(answer))
        yield from _census_verdict(out, answer)
    elif isinstance(answer, Count):
        _, *rows = _finishes(out, answer)
        width = max([3, *(len(hole) for hole, _ in rows)])
        for hole, solutions in rows:
            yield f"  ending in {hole:{width}} {solutions:>{len(f'{answer.solutions:,}')}}"
        yield from _count_verdict(out, answer)


def _finishes(out: Writer, answer: Count) -> Table:
    rows = [[out.notation.hole(hole), f"{count:,}"] for hole, count in (answer.by_finish or {}).items()]
    return [["last peg", "solutions"], *rows]


def _count_verdict(out: Writer, answer: Count) -> Iterator[str]:
    if answer.solutions is None:
        yield out.unknown(answer.stats)
        yield f"It had finished {counted(answer.levels_done, 'level')}."
    else:
        took = duration(answer.stats.seconds)
        yield out.verdict(answer.status, f"{counted(answer.solutions, 'solution')}, counted in {took}.")


def aligned(out: Writer, rows: Table, has_totals: bool = True) -> Iterator[str]:
    """The table in right-aligned columns. The headings are bold, and so is a last row of totals."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
        yield out.heading(line) if row is rows[0] or (has_totals and row is rows[-1]) else line.rstrip()
    yield ""


def tablebase_table(out: Writer, by_pegs: Sequence[int], start_wins: bool, stats: Stats) -> Iterator[str]:
    rows = [[str(pegs), f"{count:,}"] for pegs, count in enumerate(by_pegs) if count]
    yield from aligned(out, [["pegs", "winning"], *reversed(rows), ["all", f"{sum(by_pegs):,}"]])
    start = "The start is one of them." if start_wins else "The start is not one of them."
    yield f"These positions can reach the goal. {start} Found in {duration(stats.seconds)}."


def _levels(answer: Census) -> Table:
    def cells(level: CensusLevel) -> list[str]:
        return ["?" if figure is None else f"{figure:,}" for figure in level.values()]

    totals = cells(CensusLevel(0, 0, answer.reachable, answer.winning))[2:] if answer.reachable else ["?"] * 4
    headings = ["jumps", "pegs", "reachable", "up to symmetry", "winning", "up to symmetry"]
    return [headings, *map(cells, answer.levels), ["all", "", *totals]]


def _census_verdict(out: Writer, answer: Census) -> Iterator[str]:
    if answer.games is not None:
        yield f"Complete games, won or lost: {answer.games:,}"
        for pegs, games in (answer.games_by_pegs_left or {}).items():
            yield f"  leaving {counted(pegs, 'peg'):8}{games:>{len(f'{answer.games:,}') + 1},}"
        yield f"Random play wins {odds(answer.win_chance or 0)}."
    if answer.status == "unknown":
        yield out.unknown(answer.stats)
    else:
        outcome = "The goal can be reached" if answer.status == "solved" else "The goal cannot be reached"
        yield out.verdict(answer.status, f"{outcome}. Counted in {duration(answer.stats.seconds)}.")


def table_html(answer: Count | Census) -> str:
    out = Writer(answer.puzzle.board)
    if isinstance(answer, Count):
        rows, verdict = _finishes(out, answer), _count_verdict(out, answer)
    else:
        rows, verdict = _levels(answer), _census_verdict(out, answer)

    def cells(tag: str, row: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    headings, *rest = rows
    body = cells("th", headings) + "".join(cells("td", row) for row in rest)
    paragraphs = "".join(f"<p>{line}</p>" for line in verdict)
    return f"<table>{body}</table>{paragraphs}" if rest else paragraphs


def odds(chance: float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    return f"1 game in {1 / chance:,.{0 if chance < 0.1 else 1}f}"


def census_csv(answer: Census) -> Iterator[str]:
    """The cells are numbers, so none needs quoting. An unknown number is left empty."""
    yield ",".join(COLUMNS)
    for level in answer.levels:
        yield ",".join("" if figure is None else str(figure) for figure in level.values())
