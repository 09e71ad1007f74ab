"""The error that offers several readings of one input."""

from collections.abc import Sequence

from pegsol.model.errors import PuzzleError
from pegsol.model.puzzle import Puzzle

Offer = tuple[str, str, Puzzle]  # what tells a reading from the others, the words to type for it, and itself


class AmbiguousPuzzle(PuzzleError):
    """The input can be read in more than one way, or an image is unclear.

    `readings` has a `Puzzle` for each way, the likeliest first. The message shows what to type for each.
    """

    def __init__(self, why: str, offers: Sequence[Offer]) -> None:
        super().__init__(why, offers)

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
