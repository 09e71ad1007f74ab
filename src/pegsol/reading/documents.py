"""Reads a puzzle's JSON, as pegsol writes it and as people do. A *record* is such an object, parsed.

A record has a picture of its board, or else the board's lines, or the edges of a graph.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, islice
from math import comb, isfinite
from typing import Any
from urllib.parse import unquote

from pegsol.model import (
    CASES_FORMAT,
    FORMAT,
    MAX_HOLES,
    VARIANT_FORMAT,
    Hole,
    Line,
    Note,
    Point,
    PuzzleError,
    check_hole_count,
    quoted,
)
from pegsol.model.line_board import LONGEST_LABEL, MAX_LINES, LineBoard, as_label, label_text
from pegsol.reading.files import MAX_BYTES, check_length, check_unicode
from pegsol.reading.picture import SETTINGS, as_python
from pegsol.reading.pictures.surroundings import names_setting

MAX_DEPTH = 32  # brackets within brackets: far more than any board needs, and safe for recursion
TOO_DEEP = f"the text nests too deeply: the limit is {MAX_DEPTH} levels"
_SYNONYMS = dict.fromkeys(("target", "finish", "end", "final"), "goal") | {"pegs": "pegs_at"}
_SYNONYMS |= dict.fromkeys(("empty", "start", "hole"), "vacancy") | {"rules": "lattice"}
_SETTING_WORD = "goal|target|finish|^end|start|empty|vacan|diagonal|^peg$"  # in a key such as "emptyHole"
_OWN_KEYS = ("name", "size", "hints", "solution")  # these look like holes, but set nothing
_HAS_BOARD = re.compile(r'"(?:board|lines|edges)"\s*:', re.IGNORECASE)
PAGE_LINK = r"(?i)(?:https?://[^\s#]*)?#((?:%7B|\{)(?:%22|\").*)"
_PAGE_KEYS = ("played", "undone", "reading", "drawing", "follows")
KEYS = ("lines", "edges", "holes", "coordinates")
MOST_EDGES = 2 * MAX_LINES + MAX_HOLES  # in the input, which may list each edge both ways round


def parse_json(text: str, most: int = MAX_BYTES) -> Any:
    check_length(text, most)
    check_unicode(text)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except RecursionError:
        raise PuzzleError(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        plain = "this looks like a saved puzzle, but part of it is missing or damaged"
        raise PuzzleError(Note.of(f"this is not JSON: {error}", plain)) from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError("the JSON holds a number of thousands of digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise PuzzleError(f"the JSON gives the key {quoted(key)} twice")
    return found


def _number(text: str) -> float:
    """Some programs write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def check_format(record: Mapping[str, Any]) -> None:
    if record.get("format", FORMAT) not in (FORMAT, VARIANT_FORMAT, CASES_FORMAT):
        given = quoted(record["format"])
        raise PuzzleError(f"this has format {given}, and this pegsol reads up to {CASES_FORMAT}")


def read_json(text: str) -> Mapping[str, Any] | None:
    """An object that holds a board, or an array of one such."""
    if not (re.match(r'(?:\[\s*)?\{\s*"', text) and _HAS_BOARD.search(text)):
        return None
    found = parse_json(text)
    if isinstance(found, list) and len(found) > 1:
        raise PuzzleError(f"this is a list of {len(found):,} puzzles", "one board")
    record = lower_keys(found[0] if isinstance(found, list) else found)
    return record if record.keys() & {"board", "lines", "edges", "puzzle"} else None


def page_link(text: str) -> Mapping[str, Any] | None:
    """The game in an address of the page. The puzzle is the position after the jumps that were played."""
    if not (link := re.fullmatch(PAGE_LINK, text.strip())):
        return None
    try:
        record = parse_json(unquote(link[1]))
    except PuzzleError:
        raise PuzzleError(
            "this link holds no puzzle that can be read. Its end may have been cut off"
        ) from None
    if record.get("drawing"):
        raise PuzzleError("this link holds a drawing that is not finished: open it, and press Done")
    start = {key: value for key, value in record.items() if key not in _PAGE_KEYS}
    return start | {"after": record["played"]} if record.get("played") else start


def lower_key(key: object) -> str:
    return str(key).lower().replace("-", "_")


def lower_keys(record: Mapping[Any, Any]) -> dict[str, Any]:
    lowered = {lower_key(key): value for key, value in record.items()}
    if len(lowered) < len(record):
        raise PuzzleError("a key is given twice, in different letter case")
    return lowered


def puzzle_record(record: Mapping[str, Any]) -> dict[str, Any]:
    """A puzzle's record with its keys in lower case. It may be given inside an answer's record."""
    record = lower_keys(record)
    check_format(record)
    if isinstance(record.get("puzzle"), Mapping):
        if "format" not in record:  # pegsol did not write this, so a key beside the puzzle may be a setting
            check_keys({key: value for key, value in record.items() if key != "puzzle"}, ())
        record = lower_keys(record["puzzle"])
    check_format(record)
    if "board" not in record and record.get("lines") is None and record.get("edges") is None:
        raise PuzzleError('a puzzle is an object with a "board", or with "lines" or "edges"')
    if isinstance(record.get("board"), Mapping):
        raise PuzzleError('a puzzle\'s "board" is a name or a picture, and not another puzzle')
    return record


def check_keys(record: Mapping[str, Any], known: tuple[str, ...]) -> None:
    """An unknown key is passed over, unless it is a slip for one of ours or its value names a hole."""
    for key in ("lines", "edges"):
        if "board" in record and isinstance(record.get(key), list):
            raise PuzzleError(f'give the "board" or its "{key}", not both')
    known = (*known, "format", "board") if "board" in record else (*known, "format", *KEYS)
    for key in islice(sorted(record.keys() - {*known, *_OWN_KEYS}), 100):
        if meant := _setting_like(key[:40]):
            place = "" if meant in known else ', inside the "puzzle"'
            raise PuzzleError(f"unknown key {quoted(key)}: did you mean {meant!r}{place}?")
        if _names_hole(key, record[key]):
            advice = 'call it "goal", "vacancy", "keep" or "lattice", or take it out'
            raise PuzzleError(f"the unknown key {quoted(key)} seems to name a hole or a rule: {advice}")


@lru_cache(maxsize=256)  # a batch has the same keys on every line
def _setting_like(key: str) -> str | None:
    from difflib import get_close_matches

    return _SYNONYMS.get(key) or next(iter(get_close_matches(key, (*SETTINGS, "coordinates"), 1, 0.7)), None)


def _names_hole(key: str, value: object, depth: int = 0) -> bool:
    if isinstance(value, Mapping) and depth < 3:
        return any(_names_hole(f"{key} {lower_key(inner)}", each, depth + 1) for inner, each in value.items())
    if isinstance(value, list | tuple) and value and isinstance(value[0], str | list | tuple):
        value = value[0]
    text = quoted(value).replace("[", "(").replace("]", ")")
    may_be_hole = re.fullmatch(r"True|\W*\d{1,3}(?:\W+\d+)?\W*|'[o.#]+'", text)
    is_setting = bool(may_be_hole and re.search(_SETTING_WORD, key))
    return is_setting or names_setting(value if isinstance(value, str) else text)


def graph_record(graph: Any) -> dict[str, Any]:
    """The record for a list of edges, or for anything with `edges`. A networkx graph gives `pos` too."""
    if not hasattr(graph, "edges"):
        return {"edges": graph}
    if getattr(graph, "is_directed", lambda: False)():
        raise PuzzleError("the graph is directed, but pegs jump both ways: give it undirected")
    edges = graph.edges() if callable(graph.edges) else graph.edges
    nodes = getattr(graph, "nodes", None)
    if not isinstance(nodes, Mapping):
        return {"edges": edges}
    check_hole_count(len(nodes))
    places = {node: nodes[node].get("pos") if isinstance(nodes[node], Mapping) else None for node in nodes}
    is_flat = all(hasattr(place, "__len__") and len(place) == 2 for place in places.values())  # type: ignore[arg-type]
    return {"edges": edges, "holes": list(nodes), "coordinates": places if is_flat else None}


def read_line_board(record: Mapping[str, Any]) -> LineBoard:
    if record.get("lines") is not None and record.get("edges") is not None:
        raise PuzzleError("give the lines or the edges, not both")
    is_graph = record.get("lines") is None
    key, most = ("edges", MOST_EDGES) if is_graph else ("lines", 2 * MAX_LINES)
    given = _items(record[key], key, most)
    groups = [_group(each, number, is_graph) for number, each in enumerate(given, 1)]
    holes = _holes(dict.fromkeys(hole for group in groups for hole in group), record.get("holes"))
    index = {hole: i for i, hole in enumerate(holes)}
    indexed = [[index[hole] for hole in group] for group in groups]
    lines = sorted({(min(a, c), b, max(a, c)) for a, b, c in (_paths(indexed) if is_graph else indexed)})
    _check_line_count(len(lines))
    board = LineBoard(holes, "lines", tuple(lines), None)
    if record.get("coordinates") is None:
        return board
    return LineBoard(holes, "lines", board.triples, _points(board, record["coordinates"]))


def _check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise PuzzleError(f"the board has {count:,} lines, and the limit is {MAX_LINES:,}")


def _items(value: Any, what: str, most: int) -> list[Any]:
    if isinstance(value, str | bytes | dict) or not isinstance(value, Iterable):
        raise PuzzleError(f"the {what} must be a list, not {quoted(value)}")
    if len(items := list(islice(value, most + 1))) > most:
        limits = f"{MAX_HOLES} holes and {MAX_LINES:,} lines"
        raise PuzzleError(f"there are too many {what}: a board may have {limits}")
    return list(map(as_python, items))


def _group(item: Any, number: int, is_edge: bool) -> list[Hole]:
    """The labels of one edge or one line."""
    what, size = ("edge", 2) if is_edge else ("line", 3)
    if not isinstance(item, list | tuple) or len(item) != size:
        raise PuzzleError(f"{what} {number} must be a list of {size} labels, not {quoted(item)}")
    try:
        labels = list(map(as_label, item))
    except PuzzleError as error:
        raise PuzzleError(f"in {what} {number}, {error}") from None
    if not is_edge and len(set(labels)) < size:
        raise PuzzleError(f"line {number}, {quoted(item)}, names a hole twice")
    return labels


def _holes(named: Mapping[Hole, None], given: Any) -> tuple[Hole, ...]:
    """The holes in the given order. With none given, integers rise and other labels come as first named."""
    holes = list(named) if given is None else list(map(as_label, _items(given, "holes", MAX_HOLES)))
    if not holes:
        raise PuzzleError("the board has no holes")
    check_hole_count(len(holes))
    texts: dict[str, Hole] = {}
    for hole in holes:
        text = label_text(hole)
        if not (text.strip() and text.isprintable() and len(text) <= LONGEST_LABEL):
            raise PuzzleError(f"a label has 1 to {LONGEST_LABEL} printable characters, unlike {quoted(hole)}")
        if text in texts:
            raise PuzzleError(f"the labels {quoted(texts[text])} and {quoted(hole)} read the same")
        texts[text] = hole
    if missing := [hole for hole in named if texts.get(label_text(hole)) != hole]:
        raise PuzzleError(f"{quoted(missing[0])} is not among the holes")
    return tuple(sorted(holes) if given is None and set(map(type, holes)) == {int} else holes)


def _paths(edges: list[list[int]]) -> list[Line]:
    """Each path of two edges is a line. An edge from a hole to itself is on no path."""
    around: dict[int, set[int]] = {}
    for one, other in edges:
        if one != other:
            around.setdefault(one, set()).add(other)
            around.setdefault(other, set()).add(one)
    _check_line_count(sum(comb(len(ends), 2) for ends in around.values()))
    return [(a, middle, c) for middle, ends in around.items() for a, c in combinations(ends, 2)]


def _points(board: LineBoard, given: Any) -> tuple[Point, ...]:
    """From an [x, y] for each label, or a list of them in the order of the holes."""
    if isinstance(given, Mapping):
        found = {board.place(label, "coordinates' hole"): point for label, point in given.items()}
    else:
        found = dict(zip(board.holes, points := _items(given, "coordinates", MAX_HOLES), strict=False))
        if len(points) > len(found):
            raise PuzzleError(f"there are {len(points)} coordinates, for {len(found)} holes")
    places: dict[Point, Hole] = {}
    for hole in board.holes:
        point = _point(found.get(hole), hole)
        if point in places:
            raise PuzzleError(f"{quoted(places[point])} and {quoted(hole)} have the same coordinates")
        places[point] = hole
    return tuple(places)


def _point(value: Any, hole: Hole) -> Point:
    with suppress(TypeError, ValueError, OverflowError):
        x, y = (round(float(number + 0), 9) for number in value)
        if isfinite(x + y) and max(abs(x), abs(y)) < 1e12:
            return x, y
    raise PuzzleError(f"the coordinates of {quoted(hole)} must be two numbers, not {quoted(value)}")
