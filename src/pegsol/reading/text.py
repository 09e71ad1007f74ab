"""Reads a board from any text: in a fixed format, or else as one of the `pictures`.

The fixed formats are pegsol's own drawings, Hoppers, Simon Tatham's Pegs, and PDDL.
Each says what it is, so nothing in it is guessed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from textwrap import dedent
from typing import Any
from urllib.parse import unquote

from pegsol.model import HOPPERS, LATTICES, Goal, Hole, LatticeBoard, Origin, Puzzle, PuzzleError, quoted
from pegsol.reading.ambiguity import Unclear, plain_choice
from pegsol.reading.documents import page_link, read_json
from pegsol.reading.files import check_unicode, narrow, tidy
from pegsol.reading.names import is_words, read_name, unknown_board
from pegsol.reading.picture import (
    BLANK,
    NO_RED_FROG,
    PLAIN,
    Legend,
    Picture,
    Request,
    check_marks,
    check_size,
    from_plain,
    is_plain,
    plain_rows,
)
from pegsol.reading.pictures import read_grid, read_picture
from pegsol.reading.pictures.layouts import table_grid
from pegsol.reading.pictures.surroundings import refuse_settings, unwrapped

# A board as pegsol draws it in a terminal.
_DRAWN = Legend("o", ".", (BLANK,))
_CAPTION = r"(?m)^ {0,99}Start: (\d+) holes?, \d+ pegs?, (?:([\w-]+) lattice|[\d,]+ lines?) *\n"
_GOAL = r" *Goal: (this position|one peg, anywhere|at most \d+ pegs|[\w ]{4,7} in .{1,2000}?) *(?:\n|$)"
# Column labels, and then rows. A slanted board has its labels below it, after strokes that point at them.
_AXIS = r"(?: +(?:a|0)(?: +(?:[a-z]{1,2}|\d+))* *(?:\n|$))?"
_DRAWING = rf"({_AXIS})(?!\n)((?:\n*[ oR./\\\d]+(?:\n|$))+)({_AXIS})"
_SLANTS = {"triangular": 1, "mirrored-triangular": -1}  # half cells by which each row is drawn further left

# The game Hoppers.
_FROGS = "GgRroOFf"
_EMPTY = "._-0"
_WATER = "*#~"  # between the 13 lily pads, which are the holes
_TITLE = re.compile(r".*(?:[a-z]{3}|[1-9]).*")

# Pegs, in Simon Tatham's Portable Puzzle Collection.
_LINK = re.compile(r"(?:https?|file|sgtpuzzles):[^\s#]*#?|pegs:", re.IGNORECASE)
_ID = re.compile(r"(\d{1,6})(?:x(\d{1,6}))?[a-z]{0,9}(?::([a-z][a-z\s]*)|(#\w+))", re.IGNORECASE)

_PDDL_PREDICATES = ("free", "occupied", "in-line", "move-ended", "last-visited")


def read_any(text: str, request: Request) -> Picture | Puzzle | Mapping[str, Any]:
    text = tidy(text)
    inner, around = unwrapped(text)
    if found := _pddl(inner) or _drawing(text, request.legend):
        return found
    other = (
        page_link(inner)
        or _tatham(inner)
        or read_json(inner)
        or _hoppers(inner, request)
        or _plain(inner if any(around) else text, request)
        or read_name(inner, request.legend)
    )
    if other:
        refuse_settings(around)
        return other
    if is_words(inner, request.legend):
        check_unicode(inner)
        raise unknown_board(inner)
    try:
        return read_picture(text, request)
    except Unclear:
        raise
    except PuzzleError as error:
        check_unicode(text)
        raise PuzzleError(*error.args, "plain form") from None


def _plain(text: str, request: Request) -> Picture | None:
    """The plain form as an editor may have saved it, with a margin or with blanks after its rows.

    One R is the kept peg: `oR./.o.`. That needs both o and ., or R might be the symbol for any peg.
    """
    rows = [row.rstrip() for row in re.split("[\n/]", dedent(text).strip("\n"))]
    has_red = text.count("R") == 1 and "o" in text and "." in text and not request.legend
    cells = [row.replace("R", "o") for row in rows] if has_red else rows
    may_be_plain = request.legend in (None, PLAIN) and ("." in text or " " not in text)
    return _from_plain_with_red(rows) if may_be_plain and rows[0] and is_plain(cells) else None


def _from_plain_with_red(rows: Sequence[str]) -> Picture:
    """The plain form, in which the kept peg may be an R."""
    picture = from_plain([row.replace("R", "o") for row in rows])
    cells = "".join(rows).replace("#", "")
    return picture._replace(keep=picture.holes[cells.index("R")]) if "R" in cells else picture


def read_rows(rows: list[Any], request: Request) -> Picture | Puzzle | Mapping[str, Any]:
    """Rows that a program passes: strings, or lists of cells. Numbers or booleans alone are one row."""
    check_size(len(rows) // 4, 0)  # with rules, one row may take 4 lines
    if all(isinstance(row, str) for row in rows):
        return read_any("\n".join(row.rstrip("\r\n") for row in rows), request)
    rows = [rows] if all(isinstance(row, int | float) for row in rows) else rows
    for row in rows:
        if not isinstance(row, list):
            raise PuzzleError(f"a board's rows are strings, or lists of symbols, not {quoted(row)}")
        check_size(len(rows), len(row))
        for cell in row:
            if not isinstance(cell, str | int | float | None) and not hasattr(cell, "dtype"):
                raise PuzzleError(f"a board's cells are symbols, numbers or booleans, not {quoted(cell)}")
    symbol = cache(lambda text: narrow(tidy(text)).strip() or BLANK)
    table = [[symbol(_text(cell)) for cell in row] for row in rows]
    if len(table) == 5 and (hoppers := _hoppers("\n".join(map("".join, table)), request)):
        return hoppers
    return read_grid(table_grid(table), request)


def _text(cell: object) -> str:
    if isinstance(cell, int) and cell.bit_length() > 64:
        raise PuzzleError("a board's cells are symbols or small numbers, and one of these is huge")
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def _drawing(text: str, legend: Legend | None) -> Picture | None:
    """A board as pegsol draws it in a terminal, below its caption and in any notation."""
    if not (caption := re.search(_CAPTION, text)) or (legend and legend[:2] != _DRAWN[:2]):
        return None
    if not (lattice := caption[2]):
        raise PuzzleError("the drawing of a board of lines does not hold its lines", "lines")
    check_marks(text)
    rows, rest = _drawn_rows(text[caption.end() :], lattice, int(caption[1][:9]))
    goal: str | list[str] | None = None
    if found := re.match(_GOAL, rest):
        goal = _drawn_goal(found[1]) or _drawn_rows(rest[found.end() :], lattice, int(caption[1]))[0]
    else:
        refuse_settings(rest.split("\n")[:1])
    return _from_plain_with_red(rows)._replace(legend=_DRAWN, lattice=lattice, goal=goal)


def _drawn_goal(words: str) -> str | None:
    """The goal as `load` takes it, or None if a drawing of the last position follows."""
    what, _, rest = words.partition(" in ")
    if rest:
        holes = re.sub(",? (?:or |and )?", ";", rest.removesuffix(", whatever else is left"))
        return f"one-of:{holes}" if what == "one peg" else f"reach:{holes}"
    if words.startswith("at most"):
        return f"at-most:{words.split()[2]}"
    return None if words == "this position" else "any"


def _drawn_rows(text: str, lattice: str, holes: int) -> tuple[list[str], str]:
    """The plain rows of the drawing that the text begins with, and the text that follows the drawing."""
    drawing = re.match(_DRAWING, text)
    # An empty line is a row with no holes. But where columns have labels, such a row has a label too.
    if drawing and not ("\n\n" in drawing[2] and (drawing[1] or drawing[3])):
        strokes = re.search(r"[/\\] +[/\\]", drawing[2])
        labels = [label.end() for label in re.finditer(r"\S+", drawing[1] or (strokes[0] if strokes else ""))]
        pitch = labels[1] - labels[0] if labels[1:] else 2  # the distance between columns
        places = {
            (row, symbol.start() + _SLANTS.get(lattice, 0) * (row * pitch // 2)): symbol[0]
            for row, line in enumerate(drawing[2].split("\n"))
            for symbol in re.finditer("[oR.]", line)
        }
        if len(places) == holes and len({x % pitch for _, x in places}) == 1 and drawing[2].count("R") < 2:
            rows = plain_rows({(row, x // pitch): symbol for (row, x), symbol in places.items()})
            return rows, text[drawing.end() :]
    raise PuzzleError(f"the drawing does not show the {holes} holes that its caption gives")


def _hoppers(text: str, request: Request) -> Picture | None:
    """The game Hoppers, whose red frog is R: five rows below any title, or the rows of an array literal."""
    lattice = request.lattice
    if request.legend or len(text) > 1000 or lattice not in (None, "hoppers"):
        return None
    lines = [line for line in re.split(r"\n|/|\]\s*,\s*\[", text) if re.search(r"[^\s\[\],]", line)]
    titles, lines = lines[:-5], lines[-5:]
    rows = [re.sub(r"""[\s,\[\]"']""", "", line) for line in lines]
    cells = "".join(rows)
    lengths = list(map(len, rows))
    if not all(map(_TITLE.fullmatch, titles)) or cells.strip(_FROGS + _EMPTY + _WATER):
        return None
    says_hoppers = lattice or re.search("[GgRr]", cells)  # by the option, or by green and red frogs
    may_be_square = False
    if lengths == [5] * 5 and says_hoppers and not cells[1::2].strip(_EMPTY + _WATER):
        # Every second cell is a pad: `G*.*G/*R*G*/.*G*./*.*.*/G*.*.`.
        may_be_square = not (lattice or set(cells) & set(_WATER))
        cells = cells[::2]
    elif lengths != [3, 2, 3, 2, 3] or not (says_hoppers or re.match(r" +\S +\S *$", lines[1])):
        return None  # nor is it the pads alone: `G.G/RG/.G./../G..`, or with its short rows indented
    if set(cells) & set(_WATER):
        return None
    refuse_settings(titles)
    reds = [hole for hole, cell in zip(HOPPERS, cells, strict=True) if cell in "Rr"]
    if len(reds) > 1:
        raise PuzzleError(f"the picture has {len(reds)} red frogs (R), and Hoppers has one")
    frogs = frozenset(hole for hole, cell in zip(HOPPERS, cells, strict=True) if cell in _FROGS)
    note = "Read as hoppers, where R is the red frog." if reds else NO_RED_FROG
    keep = reds[0] if reds else None
    pads = Picture(HOPPERS, frogs, lattice="hoppers", notes=(note,), keep=keep)
    if may_be_square:
        square = pads._replace(holes=tuple(product(range(5), repeat=2)), lattice="square", notes=())
        choices = [plain_choice("the 13 pads of Hoppers", pads), plain_choice("a square of 25 holes", square)]
        raise Unclear("the picture does not tell water from an empty pad", choices)
    return pads


def _tatham(text: str) -> Picture | None:
    """A game ID, a link or a saved game from Simon Tatham's Pegs."""
    text = text.strip()
    if text.startswith("SAVEFILE:"):
        rows: list[str] | None = _saved_game(text)
    else:
        link = _LINK.match(text)
        rows = _game_id(unquote(text[link.end() :]) if link else text)
        if link and not rows:
            raise PuzzleError(
                "this link holds no game, and links are never fetched: copy the board or its ID"
            )
    return from_plain(rows)._replace(lattice="square") if rows else None


def _game_id(text: str) -> list[str] | None:
    """`WxH:`, or `W:` for a square, and a letter for each cell."""
    if not (found := _ID.fullmatch(text)):
        return None
    if found[4]:
        raise PuzzleError("this is a Pegs random seed, which only that game can unfold: copy its game ID")
    width, height = int(found[1]), int(found[2] or found[1])
    cells = "".join(found[3].upper().split())
    if stray := cells.strip("PHO"):
        if not found[3].isalpha():
            return None  # a size line above a picture
        raise PuzzleError(f"a Pegs game ID holds only P, H and O, not {stray[0]}")
    if len(cells) != width * height:
        raise PuzzleError(f"a {width}x{height} Pegs game ID has {width * height} cells, not {len(cells)}")
    check_size(height, width)
    cells = cells.translate(str.maketrans("PHO", "o.#"))
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def _saved_game(text: str) -> list[str]:
    """Lines of `KEY:length:value`. STATEPOS counts the start and the moves that have not been undone."""
    records = re.findall(r"^([A-Z]{1,8}) {0,8}:\d{1,9}:(.*)", text, re.MULTILINE)
    last = {key: value.strip() for key, value in records}
    if last.get("GAME", "Pegs") != "Pegs":
        raise PuzzleError(f"this is a saved game of {quoted(last['GAME'])}, not of Pegs")
    states = [(key, value.strip()) for key, value in records if key in ("MOVE", "RESTART", "SOLVE")]
    now = int(last["STATEPOS"]) if re.fullmatch("[0-9]{1,9}", last.get("STATEPOS", "")) else 0
    start = _game_id(f"{last.get('CPARAMS')}:{last.get('DESC')}")
    if not start or not 1 <= now <= len(states) + 1:
        needs = "CPARAMS, DESC, STATEPOS and its moves"
        raise PuzzleError(f"the saved game is cut short or damaged: it needs {needs}")
    restart = max((i + 1 for i, (key, _) in enumerate(states[: now - 1]) if key == "RESTART"), default=0)
    rows = list(map(list, start))
    for _, move in states[restart : now - 1]:
        ends = re.fullmatch(r"(\d{1,3}),(\d{1,3})-(\d{1,3}),(\d{1,3})", move)
        x0, y0, x2, y2 = map(int, ends.groups()) if ends else (0, 0, 0, 0)
        line = [(y0, x0), ((y0 + y2) // 2, (x0 + x2) // 2), (y2, x2)]
        held = "".join(rows[y][x] for y, x in line if y < len(rows) and x < len(rows[0]))
        if sorted([abs(x2 - x0), abs(y2 - y0)]) != [0, 2] or held != "oo.":
            raise PuzzleError(f"the saved game's move {quoted(move)} is illegal")
        for (y, x), cell in zip(line, "..o", strict=True):
            rows[y][x] = cell
    return list(map("".join, rows))


def _pddl(text: str) -> Puzzle | None:
    """One of the planning competitions' `pegsol` problems."""
    text = re.sub(r";.*", "", text).lower()
    if not re.match(r"\s*\(\s*define\b", text):
        return None
    check_unicode(text)
    if text.count("(") != text.count(")"):
        raise PuzzleError("the brackets do not match: is the text cut short?")
    _, *split = re.split(r"\(\s*(:[\w-]+)", text)  # each section's keyword, and then its text
    parts = dict(zip(split[::2], split[1::2], strict=True))
    if max(split.count(":init"), split.count(":goal")) > 1:
        raise PuzzleError("the PDDL holds more than one problem: give one")
    if not {":init", ":goal"} <= parts.keys():
        raise PuzzleError("this PDDL has no :init and :goal: give the problem's file, not the domain's")
    start, goal = list(_pddl_facts(parts[":init"])), list(_pddl_facts(parts[":goal"]))
    if any(fact[0] == "last-visited" for fact in start + goal):
        raise PuzzleError("this PDDL problem starts or ends in the middle of a move")
    # Only the sequential domain has move-ended, whatever a copy of it is called.
    domain = (
        "pegsolitaire-sequential" if ("move-ended",) in start else parts.get(":domain", "").strip(") \t\n")
    )
    cells = _pddl_cells(start, ":init")
    places = {name: _pddl_place(name) for name in cells}
    if len(set(places.values())) < len(places):
        raise PuzzleError("two PDDL locations have the same row and column")
    picture = from_plain(plain_rows({places[name]: cell for name, cell in cells.items()}))
    holes = dict(zip(sorted(cells, key=places.__getitem__), picture.holes, strict=True))  # by their names
    last = _pddl_cells(goal, ":goal")
    is_partial = last.keys() < cells.keys() and set(last.values()) == {"o"}
    if not is_partial and (odd := last.keys() ^ cells.keys()):
        rule = f"the PDDL :init and :goal must both say whether {quoted(min(odd))} is free or occupied"
        raise PuzzleError(f"{rule}, unless the goal only says what is occupied")
    if not (ends := frozenset(holes[name] for name, cell in last.items() if cell == "o")):
        raise PuzzleError("the goal has no pegs, but a jump always leaves one")
    board = _pddl_board(holes, {fact[1:] for fact in start if fact[0] == "in-line"})
    finish = Goal(ends, "reach") if is_partial else Goal(ends)
    return Puzzle(board, picture.pegs, finish, _origin=Origin(pddl_names=tuple(holes), pddl_domain=domain))


def _pddl_facts(section: str) -> Iterator[tuple[str, ...]]:
    """Each opening bracket must begin a fact such as `(free pos-0-2)`, or else an `and` that joins facts."""
    section = re.sub(r"\(\s*=\s*\([^()]*\)[^()]*\)", "", section)  # a number: `(= (total-cost) 0)`
    for word, names, closing in re.findall(r"\(\s*([^\s()]*)([^()]*)(\)?)", section):
        if word in _PDDL_PREDICATES and closing:
            yield word, *names.split()
        elif word == "preference":
            raise PuzzleError("this net-benefit problem has weighted preferences, and not a fixed goal")
        elif word != "and":
            raise PuzzleError(f"this PDDL is not a pegsol problem: it uses {quoted(word)}")


def _pddl_cells(facts: list[tuple[str, ...]], section: str) -> dict[str, str]:
    """For each location's name, "o" if it is occupied and "." if it is free."""
    cells: dict[str, str] = {}
    for predicate, *names in facts:
        cell = {"occupied": "o", "free": "."}.get(predicate)
        if cell and (len(names) != 1 or cells.setdefault(names[0], cell) != cell):
            raise PuzzleError(f"the PDDL {section} is unclear about {quoted(' '.join(names))}")
    return cells


def _pddl_place(name: str) -> Hole:
    if not (found := re.fullmatch(r"\D*(\d{1,6})\D+(\d{1,6})", name)):
        raise PuzzleError(f"the PDDL location {quoted(name)} lacks a row and column, as in pos-2-3")
    return int(found[1]), int(found[2])


def _pddl_board(holes: dict[str, Hole], lines: set[tuple[str, ...]]) -> LatticeBoard:
    """The board on the lattice whose jumps are exactly those that the problem allows."""
    allowed = {tuple(map(holes.get, line)) for line in lines}
    for board in (LatticeBoard(tuple(holes.values()), lattice) for lattice in LATTICES):
        if allowed == {jump[:3] for jump in board.jumps}:
            return board
    raise PuzzleError("the PDDL IN-LINE facts are not the jumps of a square, diagonal or triangular lattice")
