"""What happens when an input can be read in several ways.

A reader raises `Unclear`, with a `Choice` for each way. `settled` then reads the whole puzzle under each
choice. If all give the same puzzle there was nothing to ask. Otherwise the user gets `AmbiguousPuzzle`.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest
from shlex import quote
from typing import Any, NamedTuple

from pegsol.model import Puzzle, PuzzleError
from pegsol.reading.picture import TURNED, Picture, cells_of, plain_rows

Offer = tuple[str, str, Puzzle]  # what tells a reading from the others, the words to type for it, and itself

MOST_READINGS = 8  # that one error offers


class AmbiguousPuzzle(PuzzleError):
    """The input can be read in more than one way, or an image is unclear.

    `readings` has a `Puzzle` for each way, the likeliest first. The message shows what to type for each.
    """

    def __init__(self, why: str, offers: Sequence[Offer]) -> None:
        self.args = why, offers

    @property
    def readings(self) -> tuple[Puzzle, ...]:
        return tuple(puzzle for _, _, puzzle in self.args[1])

    def __str__(self) -> str:
        return offers_text(*self.args)


def offers_text(why: str, offers: Sequence[Offer], numbered: bool = False) -> str:
    lines = [f"{why}. Choose one of these:" if len(offers) > 1 else f"{why}. If this is right, give it so:"]
    for number, (about, words, puzzle) in enumerate(offers, 1):
        lines.append(f"  {number}. {words} ({about}):" if numbered else f"  {words} ({about}):")
        lines += [f"    {row}" for row in str(puzzle).split("\n")]
    return "\n".join(lines)


class Choice(NamedTuple):
    about: str  # what tells this way from the others, in words that need no command line
    words: str  # what the user types to choose this way
    settings: Mapping[str, Any]  # the arguments of `load` that choose this way. "board" may be a `Picture`


class Unclear(PuzzleError):
    """The likeliest choice is first. A single choice is a reading that the user must confirm."""

    def __init__(self, why: str, choices: Sequence[Choice]) -> None:
        super().__init__(why)
        self.choices = choices


def plain_choice(about: str, picture: Picture) -> Choice:
    """A reading that the user chooses by typing its plain form."""
    cells = cells_of(picture.holes, picture.pegs) | ({picture.keep: "R"} if picture.keep else {})
    words = quote("/".join(plain_rows(cells)))
    if picture.lattice:
        words += f" --lattice {picture.lattice}"
    if picture.misleading == TURNED:
        about += "; upside down, to keep the names of its labels"
    return Choice(about, words, {"board": picture})


def settled(unclear: Unclear, read: Callable[[Mapping[str, Any]], Puzzle]) -> Puzzle:
    """The one puzzle that all the choices give. `read` reads the puzzle with a choice's settings."""
    by_choice: list[list[Offer]] = []
    errors = []
    for about, words, chosen in unclear.choices:
        try:
            by_choice.append([(about, words, read(chosen))])
        except AmbiguousPuzzle as second_question:
            by_choice.append([])
            for more, typed, puzzle in second_question.args[1]:
                typed = f"{words} {typed}" if typed.startswith("--") else typed  # a board replaces the words
                by_choice[-1].append((f"{about}; {more}", typed, puzzle))
        except PuzzleError as error:
            errors.append(error)
    if not by_choice:
        raise errors[0]
    offers: dict[Puzzle, Offer] = {}
    for offer in filter(None, chain(*zip_longest(*by_choice))):  # the likeliest of each choice come first
        offers.setdefault(offer[2], offer)
    # A choice that fails may be the one that was meant, with a slip in the goal. So the rest are offered.
    if len(offers) == 1 and len(by_choice) > 1 and not errors:
        return next(iter(offers))
    raise AmbiguousPuzzle(str(unclear), list(offers.values())[:MOST_READINGS]) from None
