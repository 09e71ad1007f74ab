"""A picture in a program's source, as an array or as strings. The source is never evaluated."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from pegsol.model import PuzzleError, quoted
from pegsol.reading.pictures.grid import Grid
from pegsol.reading.pictures.layouts import cell_symbol, grids_of, table_grid

_STRING = r""""(?:[^"\\\n]|\\.){0,9999}"|'(?:[^'\\\n]|\\.){0,9999}'"""
_COMMENT = re.compile(rf"{_STRING}|(//.*|/\*(?s:.){{0,999}}?\*/|#+ ?[A-Za-z]{{2}}.*)")
# What a language puts around the brackets: `new int[]`, `[7][7] = {`, `: [[u8; 3]; 2] =`, `vec!`, `np.array`.
_DECLARATION = re.compile(
    rf"({_STRING})|\bnew \w+(?:\[\w*\])*|(?<=\w)(?:\[\w*\])+(?= *(?:= *[{{\[n]|\w))"
    r"|:[^=\n\[]{0,9}\[[^=\n]{0,99}(?==)"
    r"|vec!|\b(?:\w+\.)?(?:\w*(?i:array|list|matrix|tensor)(?:Of)?|of)(?=\()|, *dtype *= *[\w.]+"
)
_INNERMOST = re.compile(rf"""{_STRING}|[\[({{]((?:{_STRING}|[^\[\](){{}}"'])*+)[\])}}]""")
_ITEM = re.compile(rf"{_STRING}|[^\s,;]+")
_COMPUTED = "pegsol runs no code, so an array must be the only one, and have every cell written out"


def literal_grids(text: str, symbols: Sequence[str]) -> tuple[list[Grid], list[str]]:
    """The grids that the one array or run of strings may show, and the lines around it."""
    text = re.sub(r"\\u([2-9][0-9a-f]{3})", lambda escape: chr(int(escape[1], 16)), text)  # as in JSON
    comments = [f"# {found[1].strip('#/* ')}" for found in _COMMENT.finditer(text) if found[1]]
    text = _COMMENT.sub(lambda found: "" if found[1] else found[0], text)
    declared = re.search(r"\w\[(\d{1,4})\]\[(\d{1,4})\] *= *\{", text)
    text = _DECLARATION.sub(lambda found: found[1] or "", text)
    found = list(_INNERMOST.finditer(text))
    groups = [each for each in found if each[1] and _holds_cells(each[1], symbols)]
    groups = groups or [each for each in found if each[1] is None]  # strings with no brackets
    if not groups:
        raise PuzzleError("no array of cells is written out in this text")
    for one, other in pairwise(groups):
        if between := text[one.end() : other.start()].strip(" \t\n,;"):
            raise PuzzleError(f"cannot read {quoted(between)} between two rows: {_COMPUTED}")
    around = _lines_around(text[: groups[0].start()], text[groups[-1].end() :])
    texts = [group[1] or group[0] for group in groups]
    if len(texts) == 1:  # `[1 1 0; 0 1 1]`, or a flat array with a line for each row
        texts = re.findall(rf"(?:{_STRING}|[^;\n])+", texts[0])
    elif any(";" in re.sub(_STRING, "", each) for each in texts):  # Rust's `[1; 4]`
        raise PuzzleError(_COMPUTED)
    rows = [items for each in texts if (items := _ITEM.findall(each))]
    items = [item for row in rows for item in row]
    if all(re.fullmatch(_STRING, item) for item in items) and not _are_cells(items, symbols):
        if len(groups) > 1 and len(items) > len(groups):
            raise PuzzleError("the array holds more than one board: give one, or use `pegsol batch`")
        lines = "\n".join(item[1:-1].removesuffix(r"\n") for item in items).replace(r"\n", "\n").split("\n")
        return grids_of(lines, False, symbols), around + comments
    if declared and (len(rows), len(rows[0])) != (int(declared[1]), int(declared[2])):
        raise PuzzleError(
            f"the array is declared as {declared[1]} rows of {declared[2]}, but is not written so"
        )
    return [table_grid([[cell_symbol(item, symbols) for item in row] for row in rows])], around + comments


def _are_cells(items: list[str], symbols: Sequence[str]) -> bool:
    with suppress(PuzzleError):
        return all(cell_symbol(item, symbols) for item in set(items))
    return False


def _holds_cells(inside: str, symbols: Sequence[str]) -> bool:
    """Whether brackets hold cells or strings, and not words or sums such as `(hard)` or `["*" * 5]`."""
    items = _ITEM.findall(inside)
    bare = [item for item in items if not re.fullmatch(_STRING, item)]
    is_list = len(bare) in (0, len(items)) or inside.count(",") >= len(items) - 1
    return bool(items) and is_list and _are_cells(bare, symbols)


def _lines_around(before: str, after: str) -> list[str]:
    """The outer brackets must hold nothing but the rows, and nothing may be done to the array."""
    head, tail = before.rstrip(" \t\n[({"), after.lstrip(" \t\n])},")
    opened = len(re.findall(r"[\[({]", before[len(head) :]))
    closed = len(re.findall(r"[\])}]", after[: len(after) - len(tail)]))
    if opened > closed and not tail:
        raise PuzzleError("the brackets do not match: is the text cut short?")
    is_alone = after[: len(after) - len(tail)].rstrip(" \t").endswith("\n") or not tail.split("\n")[0].strip(
        ";. "
    )
    is_open = sum(map(head.count, "[({")) != sum(map(head.count, "])}"))
    if (
        opened != closed
        or is_open
        or not is_alone
        or not re.search(r"(?:^|[=:]|return|\n[ \t]*)$", before[: len(head) + 1].rstrip(" [({"))
    ):
        raise PuzzleError(_COMPUTED)
    return [line for line in f"{head}\n{tail}".split("\n") if re.search(r"[^\s;.]", line) and line[-1] != "="]
