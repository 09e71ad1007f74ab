"""The lines around a picture: titles, sizes, comments and fences, and the remarks after its rows.

Such a line is passed over only if it could not be a row, and if it says nothing about the puzzle.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import dropwhile, product, takewhile

from pegsol.model import ALPHABET, PuzzleError, quoted
from pegsol.reading.files import NOT_UNICODE, narrow
from pegsol.reading.picture import BLANK, WORDS, check_size, spoken

_MOST_ABOVE, _MOST_BELOW = 3, 2  # lines with no words to pass over, such as a size or an underline

# What wraps a board in Markdown, a spreadsheet's CSV, HTML or a forum. A row may follow ``` too.
_BACKTICKS = r" {0,9}``` ?(?:(?![ox]+\b)[a-z][a-z+#]*)? *"
_FENCE = re.compile(rf"(?:{_BACKTICKS}| *(?:~~~[a-z]+|sep=.|</?(?:pre|code)>|\[/?code\]))\s*")
_COMMENT = re.compile(r"\s{0,99}(?:// *|(?:#{1,9}|;{1,9}|%{1,9}|--) )(?=\S)")  # what a comment begins with
_REMARK = re.compile(r"(?<=\s\s)(?:#|//|<-|\u2190) ?([^\W\d].*)")  # after a row: `oo.  <- stuck here`
_LONE_SYMBOL = r"""(?<![^\s(,;'"])(?:-1|\S)(?![^\s=:,;)'"])"""  # between blanks, quotes or punctuation
_KEY = r"(?i)\b(?:pegs?|marbles?|empty|holes?)\b"  # in a line that explains the symbols
_SETTING = r"""(?ix)
    \b(?:cent(?:r[eo]|er)|middle(?![ ]row)|mitte|complement)\b | \u4e2d[\u592e\u5fc3]  # a word for a goal
    | \b(?:diagonal\w*|triangular|lattice|directions)\b | \u659c  # a word for how pegs jump
    | \b(?:goal|finish|target|ziel|vacan|empty|end|start|hole|peg|keep|leave|position)\w*\W{1,4}
      (?:(?:in|at|on|is)\W+)? (?:\d|[a-z]\d*\b(?![ ]peg|[ ]empty))  # "finish at 17", "empty: E"
    | \([ ]?\d+[ ]?,[ ]?\d+[ ]?\) | \brow[ ]\d+\W+col | \br\d+c\d  # "(3, 3)", "row 3, column 3", "r3c3"
    | \][ ]*=[ ]*[^\s{\[]  # code that sets a cell: "board[3][3] = 0"
"""


def has_words(line: str, symbols: Collection[str] = ()) -> bool:
    """Whether a line has more letters than a row could have. `symbols` are those of a given legend."""
    words = [word for word in re.findall(r"[^\W\d_](?:[\w.:]*\w)?", line[:500]) if word not in symbols]
    words = [word for word in words if spoken(word) not in (*WORDS, "index")]
    words = [word for word in words if not ALPHABET.startswith(word.lower())]  # not column labels
    return any(len(word) > 2 for word in words) and len({*"".join(words)} - {*symbols}) > 3


def is_comment_or_fence(line: str) -> bool:
    """A comment begins with a word. So "# level 2" is one, and "# o o # middle row" is not."""
    if not (marker := _COMMENT.match(line)):
        return bool(_FENCE.fullmatch(line))
    word = line[marker.end() :].split()[0].lower()
    return len({*filter(str.isalpha, word)} - set("ox")) > (1 if has_words(line) else 2) and word not in WORDS


def title_in(line: str) -> str:
    """The title in a line that stands above a picture. A size, a fence or a key to the symbols has none."""
    is_key = "=" in line and re.search(_KEY, line)
    is_title = re.search(r"[^\W\dx]|#\d", line) and not (is_key or _FENCE.fullmatch(line))
    return _COMMENT.sub("", line, count=1).strip(" :\n") if is_title else ""


def title_of(text: str, around: Collection[str]) -> str:
    """The last title above the picture in a text. `around` has the lines that are no part of the picture."""
    above = takewhile(lambda line: narrow(line) in around, filter(str.strip, text.split("\n")))
    return ["", *filter(None, map(title_in, above))][-1]


def blocks(text: str, symbols: Collection[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to split a text into a picture's lines and those around it, the fewest around it first."""
    lines, remarks = text.strip("\n").split("\n"), []
    check_size(len(lines) // 4, 0)  # with rules, one row may take 4 lines
    for number, line in enumerate(lines):
        remark = _REMARK.search(line)
        if remark and line[: remark.start()].strip() and len(set(remark[0].replace(" ", ""))) > 3:
            lines[number] = line[: remark.start()].rstrip()
            remarks.append(f"<- {remark[1]}")
    are_words = [has_words(line, symbols) or is_comment_or_fence(line) for line in lines]
    may_be_rows = [number for number, line in enumerate(lines) if line.strip() and not are_words[number]]
    for above, below in sorted(product(range(_MOST_ABOVE + 1), range(_MOST_BELOW + 1)), key=sum):
        if kept := may_be_rows[above : len(may_be_rows) - below]:
            top, end = kept[0], kept[-1] + 1
            blank_row = re.sub("[^,;|\t]", " ", lines[top])  # a row of empty holes, where a blank is one
            while top and lines[top - 1] == blank_row:
                top -= 1
            while lines[end : end + 1] == [blank_row]:
                end += 1
            if end - top > above + below - 2:  # or most of the lines with no words would be passed over
                around = filter(str.strip, (*lines[:top], *lines[end:], *remarks))
                yield lines[top:end], list(map(narrow, around))


def unwrapped(text: str) -> tuple[str, list[str]]:
    """What stands in the one fenced block, or else below the first comments; and the other lines."""
    parts = re.split(rf"(?m)^{_BACKTICKS}$\n?", text, maxsplit=3)
    before, inner, after = parts if len(parts) == 3 else ("", text, "")
    lines = inner.strip().split("\n", 100)
    kept = list(dropwhile(lambda line: is_comment_or_fence(line) or not line.strip(), lines))
    return "\n".join(kept), [*before.split("\n"), *lines[: len(lines) - len(kept)], *after.split("\n")]


def names_setting(line: str, height: int = 9, width: int = 9) -> bool:
    """Whether a line names a rule, or a hole of a board of this size. To drop it may change the puzzle."""
    names = re.findall(r"(?<![a-z0-9])([a-z])([0-9]{1,2})(?![a-z0-9])", line[:2000].lower())
    names_hole = any(ord(column) - ord("a") < width and int(row) <= height for column, row in names)
    return names_hole or bool(re.search(_SETTING, line[:2000]))


def refuse_settings(lines: Iterable[str], *size: int) -> None:
    for line in lines:
        if names_setting(line, *size):
            raise PuzzleError(f"the line {quoted(line.strip())} may be a part of the puzzle", "setting")


def has_key(lines: Iterable[str], symbols: Collection[str]) -> bool:
    """Whether a line seems to say what the symbols mean, as "X = peg" and "o: vide, .: pion" do."""
    for line in lines:
        named = {x for x in re.findall(_LONE_SYMBOL, _COMMENT.sub("", line)) if x in symbols}
        if len(named) > 1 or (named and re.search(_KEY, line)):
            return True
    return False


def may_be_row(line: str, symbols: set[str], size: tuple[int, int], length: int) -> bool:
    """Whether a line may belong to a picture of these symbols and this size, and of lines this long."""
    words = re.findall(r"""[^\s|,;\[\]{}"']+""", line)
    is_size = len(words) == 1 and re.search(r"\b\d+x\d+\b", line)  # `7x7`
    is_title = (
        re.fullmatch(r"\s*[A-Z][a-z]{2,}\s*", line) and len(set(line.strip()) - symbols - {*"OXox"}) > 1
    )
    if is_size or is_title or is_comment_or_fence(line) or line.startswith("<- "):
        return False
    if words and all(word.isdecimal() for word in words):  # a size, a count of one board, or an end mark
        numbers = [word.lstrip("0") for word in words]
        is_size_line = len(words) <= 3 and sorted(numbers[:2]) == sorted(map(str, size))
        is_end = not any(numbers) and "0" not in symbols
        return not (is_size_line or is_end or (len(numbers) == 1 and numbers[0] in map(str, (1, *size))))
    single = re.escape("".join(symbol for symbol in symbols if len(symbol) == 1 and symbol != BLANK))
    least = 3 if size[1] > 2 else 2
    if single and re.search(rf"(?<![A-Za-z])[{single}]{{{least},}}(?![A-Za-z])", line):
        return True  # a run of cells that is no part of a word: `o.oo(stuck)`
    are_cells = [word in symbols or set(word) <= symbols for word in words]
    if re.search(_KEY, line) and not all(are_cells[:2]):  # `X = peg`
        return False
    ends_as_row = any(are_cells[:1]) or (any(are_cells[-1:]) and not words[-1].isdecimal())
    if ends_as_row or sum(are_cells) > (1 if re.search("[|,;\t]", line) else 2):
        return True
    marks = "".join(words)
    if has_words(line, symbols) or not marks.strip("-=_~*+`\\)?!"):  # words, or an underline
        return False
    if not (marks := marks.replace(NOT_UNICODE, "")):
        return len(symbols) < 2
    is_spaced = len(words) > 2 and max(map(len, words)) == 1
    is_alike = 2 * sum(mark in symbols for mark in marks) >= len(marks)
    return is_spaced or is_alike or len(line.rstrip()) == length or (len(set(marks)) == 1 and len(marks) > 1)
