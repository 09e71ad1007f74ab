"""The keys of a batch's line that are no part of its puzzle. They go through to its answer."""

from collections.abc import Mapping
from typing import Any

from pegsol.model.errors import PuzzleError
from pegsol.reading.documents import lower_key, lower_keys
from pegsol.reading.graphs import KEYS
from pegsol.reading.literals import MAX_DEPTH
from pegsol.reading.load import SETTINGS

# What a line of answers may hold, whatever the question.
ANSWER_KEYS = frozenset(
    [
        *("line", "status", "error", "notes", "warnings", "stats", "given", "question"),
        *("jumps", "moves", "proof", "pegs_left", "lower_bound", "solutions", "by_finish", "levels_done"),
    ]
)


def other_keys(record: Mapping[str, Any]) -> dict[str, Any]:
    """One that could pass for part of the answer goes under "given". An old answer's own are dropped."""
    lowered = lower_keys(record)
    is_answer = isinstance(lowered.get("puzzle"), Mapping) and "stats" in lowered
    read = (
        {"format", "puzzle"} if isinstance(lowered.get("puzzle"), Mapping) else {"format", "board", *SETTINGS}
    )
    read.update(() if lowered.keys() & {"board", "puzzle"} else KEYS)
    others = {
        "name" if lower_key(key) == "name" else key: value
        for key, value in record.items()
        if lower_key(key) not in read
    }
    _check_depth(others)
    clashing = {key: others.pop(key) for key in list(others) if lower_key(key) in {*ANSWER_KEYS, "puzzle"}}
    given = clashing.get("given") if is_answer else clashing
    return others | ({"given": given} if given else {})


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nests = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        if not (level := [item for nest in nests for item in nest]):
            return
    raise PuzzleError(f"the text nests too deeply: the limit is {MAX_DEPTH} levels")
