"""Boards by name, by shape or by number of holes, as people write them. A name is never read as a picture."""

import re
from collections import Counter
from collections.abc import Iterator

from pegsol.model import (
    ANYWHERE,
    MAX_HOLES,
    NAMED,
    SHAPES,
    Goal,
    LatticeBoard,
    Origin,
    Puzzle,
    PuzzleError,
    listed,
    quoted,
    shape,
    with_origin,
)
from pegsol.reading.picture import WORDS, Legend, from_plain, spoken

# Written without spaces or hyphens. Simon Tatham's Pegs has a cross and an octagon.
_OTHER_NAMES = {
    "english": "british hiq brainvita solonoble standard classic englishcross 7x7cross senku solitär solitar"
    " restaum solotest 孔明棋 ペグソリティア",
    "french": "european continental octagon 7x7octagon",
    "wiegleb": "german wieglebs 9x9cross",
    "asymmetric": "asymmetrical",
    "cracker-barrel": "triangle triangular iqtester",
}
_NAMES = {name.replace("-", ""): name for name in NAMED}
_NAMES |= {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
_KINDS = {kind: kind for kind in SHAPES} | {"triangular": "triangle", "hexagonal": "hexagon", "row": "line"}
_FILLER = r"\b(?:the|board|game|puzzle|solitaire|pegs?|marbles?|wooden|style)\b"
_LONGEST = 200  # characters in a name
_EXTENSIONS = r"\.(?:txt|csv|js|png|jpe?g|hei[cf]|avif|webp|gif|bmp)$"


def named_puzzle(name: str) -> Puzzle:
    """The puzzle for a key of NAMED, or for a shape as `pegsol boards` writes it."""
    if name not in NAMED:
        return shape(name)
    named = NAMED[name]
    if ":" in named.start:
        full = shape(named.start)
        board, pegs = full.board, full.pegs
    else:
        holes, pegs = from_plain(named.start.split("/"))[:2]
        board = LatticeBoard(holes, named.lattice)
    pegs = pegs if named.vacancy is None else frozenset(board.holes) - {board.hole(named.vacancy)}
    rule = ANYWHERE if named.goal == "any" else Goal(frozenset([board.hole(named.goal)]))
    return Puzzle(board, pegs, rule, named.keep and board.hole(named.keep), (), Origin(goal_is_default=True))


def read_name(text: str, legend: Legend | None) -> Puzzle | None:
    """The board that the text names, if it does."""
    if text in NAMED:
        return named_puzzle(text)
    found = [] if _is_drawn_with(text, legend) else meanings(text)
    if len(found) > 1:
        options = [f"{name} ({len(named_puzzle(name).holes)} holes)" for name in found]
        raise PuzzleError(f"{quoted(text.strip())} may mean {listed(options)}: write one of those")
    if not found:
        return None
    puzzle = named_puzzle(found[0])
    notes = () if found[0] == text.strip().lower() else (f"Read {quoted(text.strip())} as {found[0]}.",)
    return with_origin(puzzle._replace(notes=notes), goal_is_default=True)


def meanings(text: str) -> list[str]:
    """The boards that the text may name, as `pegsol boards` writes them."""
    text = text.strip().lower()
    if "\n" in text:
        return []
    if ":" in text and text.partition(":")[0] in SHAPES:  # `Triangle: 6`
        return [text.replace(" ", "").replace("\u00d7", "x")]
    if len(text) > _LONGEST:
        return []
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    text = re.sub(r"[\s_'\u2019\u30fb-]+", " ", text)  # `Hi-Q`
    text = re.sub(r"(?<=\d) ?(?:by|[x*\u00d7]) ?(?=\d)", "x", text)  # `4 by 6`
    text = re.sub(r"(?<=[a-z]) ?\((.*)\)$", r" \1", text)  # `French (37 holes)`
    counted = re.search(r"\b(\d{1,3}) ?holes?\b", text)
    words = re.sub(_FILLER, "", text.replace(counted[0], "") if counted else text).replace(" ", "")
    if not words and not counted and "solitaire" in text:  # `marble solitaire`
        return ["english"]
    if words in _NAMES and not counted:  # `the English board`
        return [_NAMES[words]]
    if size := re.fullmatch(r"(?:rectangle|square)?([1-9]\d*x[1-9]\d*|0x0)(?:rectangle|square)?", words):
        return [f"rectangle:{size[1]}"]
    if size := re.fullmatch(r"cross(\d+/\d+)", words):  # `cross 7/2`
        return [f"cross:{size[1]}"]
    # What is left is a number, with a word on one side at most: `33`, `triangle 6`, `41 hole diamond`.
    parts = re.fullmatch(r"([a-z]*)([1-9]\d{0,2}|)([a-z]*)", words)
    if not parts or (parts[1] and parts[3]) or not (counted or parts[2]):
        return []
    word = parts[1] + parts[3]
    number = int(counted[1] if counted else parts[2])
    if not word and not counted and number > 99:
        return []  # a row of digits: `110`
    if not re.search(r"[a-z\d]$", text) or not re.match(r"[a-z\d]", text):
        return []  # a row with empty holes at an end: `11-`
    by_side = [f"{_KINDS[word]}:{number}"] if word in _KINDS and not counted else []
    by_holes = [name for name in _with_holes(word, number) if name not in by_side]
    return [name for name in by_side if _holes(name)] + by_holes


def _with_holes(word: str, count: int) -> list[str]:
    """The first named board that fits the word and has `count` holes; or else all the shapes that do."""
    named = [_NAMES[word]] if word in _NAMES else [name for name in NAMED if name.startswith(word)]
    if found := [name for name in named if _holes(name) == count]:
        return found[:1]
    if word and word not in _KINDS:
        return []
    kinds = [_KINDS[word]] if word else ["triangle", "rectangle", "diamond", "hexagon"]
    return [name for kind in kinds for name in _sizes(kind) if _holes(name) == count]


def _sizes(kind: str) -> Iterator[str]:
    """A shape in each size that people play on."""
    for side in range(3 if kind == "hexagon" else 4, MAX_HOLES + 1 if kind == "line" else 16):
        yield f"rectangle:{side}x{side}" if kind == "rectangle" else f"{kind}:{side}"


def _holes(name: str) -> int:
    try:
        return len(named_puzzle(name).holes)
    except PuzzleError:
        return 0


def _is_drawn_with(text: str, legend: Legend | None) -> bool:
    return legend is not None and set(text.lower()) <= set("".join(legend.symbols).lower() + " ,;|/\t\n")


def is_words(text: str, legend: Legend | None) -> bool:
    """Whether a line has unusual letters or digits, and so is no picture but a misspelt name: `englsh`."""
    text = text.strip()
    if re.search(r"""[\[\]{}"\n]""", text) or len(text) > _LONGEST or _is_drawn_with(text, legend):
        return False
    usual = "oxpeh" if text.isupper() else "oxp"  # E and H are empty holes: `PPE`
    unusual = set(re.findall(r"[a-z3-9:]", text.lower())) - set(usual)
    words = re.findall(r"[\w.:]+", text)
    counts = Counter(re.sub("[ ,;|]", "", text))
    is_spaced_row = len(counts) <= 3 and len(words) > 3 and max(map(len, words)) == 1  # `8 8 0 8`
    are_cells = len(words) > 1 and all(spoken(word) in WORDS for word in words)  # `peg peg empty`
    if not unusual or is_spaced_row or are_cells:
        return False
    if len(counts) == 2 and len(text) > 2 and all(map(str.isalpha, unusual)):
        has_empty_symbol = not counts.keys().isdisjoint("._-0")  # `AA..`
        is_start = min(counts.values()) == 1 and counts.total() > 3  # `AABA`
        return not (has_empty_symbol or is_start)
    return "/" not in text or len(unusual) > 3  # rows between slashes may have any symbols: `AAB/AAA`


def looks_like_file(text: str) -> bool:
    """Whether a text with dots or slashes is a path such as boards/mine, and no picture such as oo./.oo."""
    if not re.fullmatch(r"(?:[a-zA-Z]:)?[\w./\\~ -]{1,4096}", text) or not re.search(r"[./\\]", text):
        return False
    has_words = len(set(re.findall("[a-z]", text.lower()))) > 3
    return bool(has_words or re.search(_EXTENSIONS, text.lower())) and not meanings(text)


def nearest_name(text: str) -> str | None:
    """The name or the shape that the text may misspell."""
    from difflib import get_close_matches

    kind, colon, _ = text.strip().lower()[:40].partition(":")
    known = [*SHAPES] if colon else [*_NAMES, *SHAPES]
    return next(iter(get_close_matches(re.sub(_FILLER + "|[ _-]", "", kind), known, 1, 0.7)), None)


def unknown_board(text: str) -> PuzzleError:
    text = text.strip()
    _, colon, sizes = text.lower()[:40].partition(":")
    near = nearest_name(text)
    if looks_like_file(text):
        advice = "to read a file, pass a pathlib.Path"
    elif near and near in _NAMES and not colon:
        advice = f"did you mean {_NAMES[near]}?"
    elif near and _holes(f"{near}:{sizes}"):
        advice = f"did you mean {near}:{sizes}?"
    elif near:
        options = [name for name in NAMED if near in name] + [f"{near}:{SHAPES[near].sizes}"]
        advice = f"write {listed(options)}, with numbers for the capitals"
    else:
        return PuzzleError(f"unknown board {quoted(text)}", "names")
    return PuzzleError(f"unknown board {quoted(text)}: {advice}")
