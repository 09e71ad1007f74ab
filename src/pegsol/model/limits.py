"""How a question ended, and the work that it took."""

from typing import Any, Literal

from pegsol.model.value import Value

Status = Literal["solved", "impossible", "unknown"]
Limit = Literal["time", "memory", "disk", "effort", "interrupt"]


class Stats(Value):
    """The work behind an answer."""

    seconds: float
    nodes: int  # positions expanded, by all searches together
    limit: Limit | None = None  # what ended the work, if the answer is "unknown"
    advice: str | None = None  # if the work stopped before it reached that limit: why, and what to do

    def to_dict(self) -> dict[str, Any]:
        figures = {"seconds": self.seconds, "nodes": self.nodes, "limit": self.limit}
        return figures | {"advice": self.advice} if self.advice else figures


class Progress(Value):
    """The work so far, as a `progress` callback sees it."""

    seconds: float
    nodes: int
    activity: str  # what the search is doing, for people to read. The wording may change


class LimitReached(Exception):
    """The time or the memory ran out before the work was done."""

    def __init__(self, limit: Limit, why: str | None = None) -> None:
        super().__init__(limit, *filter(None, [why]))
        self.limit: Limit = limit

    def __str__(self) -> str:
        return str(self.args[1]) if self.args[1:] else f"the {self.limit} limit was reached"


class OutOfMemory(LimitReached):
    """The memory limit. A caller may catch it, and leave the work to a search that needs less memory."""

    def __init__(self, why: str | None = None) -> None:
        super().__init__("memory", why)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return OutOfMemory, self.args[1:]
