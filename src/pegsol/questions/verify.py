"""Whether a saved result holds. `checking` does the work, and shares no code with the searches."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Unpack

from pegsol.checking.claims import Finding, check_claims
from pegsol.checking.saved_proofs import Saved
from pegsol.model import PuzzleError
from pegsol.model.value import Value
from pegsol.questions.common import team_for
from pegsol.questions.save_hints import FORMAT
from pegsol.questions.solve import Result
from pegsol.reading.documents import check_format, parse_json
from pegsol.reading.files import MAX_RESULT, read_text
from pegsol.reading.pictures.surroundings import unwrapped
from pegsol.runtime.limits import Limits


def verify(result: Result | Saved | str | os.PathLike[str], **limits: Unpack[Limits]) -> Verification:
    """Re-check a solution or a proof by the plain rules: a Result, its `to_dict()`, its JSON, or a Path.

    An exhaustive proof is checked by a search, on one thread. If that reaches a limit, the outcome is
    "unverifiable". `solve` explains the limits.

    >>> pegsol.verify(pegsol.solve("english", goal="d3")).outcome
    'verified'
    """
    budget = team_for(limits, Limits).budget
    return Verification(*check_claims(_as_dict(result), budget))


class Verification(Value):
    """What `verify` found. As a boolean, it is true only if the outcome is "verified"."""

    outcome: Finding
    explanation: str
    checked: tuple[str, ...] = ()  # the result's keys whose claims hold by the plain rules
    unchecked: tuple[str, ...] = ()  # the keys that only a search can settle, or that were not reached

    def __bool__(self) -> bool:
        return self.outcome == "verified"

    def __str__(self) -> str:
        return f"{self.outcome.capitalize()}. {self.explanation}"

    def to_dict(self) -> dict[str, Any]:
        claims = {"checked": list(self.checked), "unchecked": list(self.unchecked)}
        return {"format": FORMAT, "outcome": self.outcome, "explanation": self.explanation} | claims


def _as_dict(result: object) -> Saved:
    if isinstance(result, Result):
        return result.to_dict()
    if isinstance(result, os.PathLike):
        result = read_text(result, MAX_RESULT)
    if isinstance(result, str):
        result = parse_json(unwrapped(result)[0], MAX_RESULT)
    if not isinstance(result, Mapping) or "format" not in result:
        raise PuzzleError("this is not a saved result of solve: it has no 'format'")
    check_format(result)
    return result
