"""The Python side of worker.js: answers.py, and the heavy packages that arrive only when they are needed."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Any

from pegsol.model import LimitReached, PuzzleError
from pegsol.web.answers import QUICK, SEARCHES, TOO_LONG, image, limits, refusal


class Needed(BaseException):
    """Ends a question that needs a download. No handler in the library catches it."""


class Downloads:
    """An import hook. Python cannot wait for a download, so the question is asked again afterwards."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._modules = set(modules)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._modules:
            raise Needed(name)


def reply(name: str, question: Any, is_wanted: Callable[[], bool], fetchable: Iterable[str]) -> str:
    """As JSON: the `answer`, a `refusal`, or which of the `fetchable` modules the question `needs` first."""
    sys.meta_path.insert(0, hook := Downloads(fetchable))
    try:
        found = {"answer": _answer(name, question, is_wanted)}
    except Needed as needed:
        found = {"needs": str(needed)}
    except PuzzleError as error:
        found = {"refusal": refusal(error)}
    except LimitReached:
        found = {"refusal": {"error": TOO_LONG}}
    except MemoryError:
        found = {"refusal": {"error": "that took too much memory"}}
    finally:
        sys.meta_path.remove(hook)
    return json.dumps(found)


def _answer(name: str, question: Any, is_wanted: Callable[[], bool]) -> Any:
    if name == "image":  # the browser has decoded it
        from pegsol.reading.images import read_pixels

        size = question.fullWidth, question.fullHeight
        seen = read_pixels(question.pixels.to_bytes(), question.width, question.height, size)
        return image(seen) | {"preview": question.preview}
    question = json.loads(question)
    return QUICK[name](question) if name in QUICK else SEARCHES[name](question, limits(is_wanted))
