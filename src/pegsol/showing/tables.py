"""Counts and censuses in words and tables."""

from collections.abc import Iterator

from pegsol.model.counts import Census, Count, Tally
from pegsol.model.holes import hole_name
from pegsol.showing.text import Writer, counted, duration

COLUMNS = ("jumps", "pegs", "reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry")


def count(out: Writer, answer: Count) -> Iterator[str]:
    if answer.solutions is None:
        yield out.unknown(answer.stats)
        yield f"It had finished {counted(answer.levels_done, 'level')}."
        return
    for hole, solutions in (answer.by_finish or {}).items():
        yield f"  ending in {hole_name(hole):4}{solutions:>{len(f'{answer.solutions:,}')},}"
    took = duration(answer.stats.seconds)
    yield out.verdict(answer.status, f"{counted(answer.solutions, 'solution')}, counted in {took}.")


def _figures(*tallies: Tally | None) -> list[int | None]:
    return [x for each in tallies for x in ((each.positions, each.up_to_symmetry) if each else (None, None))]


def _rows(answer: Census) -> list[list[int | None]]:
    return [[level.jumps, level.pegs, *_figures(level.reachable, level.winning)] for level in answer.levels]


def census(out: Writer, answer: Census) -> Iterator[str]:
    def cells(figures: list[int | None]) -> list[str]:
        return ["?" if figure is None else f"{figure:,}" for figure in figures]

    table = [["jumps", "pegs", "reachable", "up to symmetry", "winning", "up to symmetry"]]
    table += map(cells, _rows(answer))
    table.append(["all", "", *cells(_figures(answer.reachable, answer.winning))])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        line = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
        yield out.heading(line) if row is table[0] or row is table[-1] else line
    yield ""
    if answer.games is not None:
        yield f"Complete games, won or lost: {answer.games:,}"
        yield f"Random play wins {odds(answer.win_chance or 0)}."
    if answer.status == "unknown":
        yield out.unknown(answer.stats)
    else:
        outcome = "The goal can be reached" if answer.status == "solved" else "The goal cannot be reached"
        yield out.verdict(answer.status, f"{outcome}. Counted in {duration(answer.stats.seconds)}.")


def odds(chance: float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    return f"1 game in {1 / chance:,.{0 if chance < 0.1 else 1}f}"


def census_csv(answer: Census) -> Iterator[str]:
    """Numbers alone, so nothing needs quoting. What is unknown is left empty."""
    yield ",".join(COLUMNS)
    for row in _rows(answer):
        yield ",".join("" if figure is None else str(figure) for figure in row)
