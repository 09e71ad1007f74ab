from typing import final

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol._core.images import Images
from pegsol._core.pagodas import Pagodas
from pegsol.model.jump import Path

@final
class Recursive:
    nodes: int
    paused_at: int
    def __init__(self, images: Images, budget: Budget) -> None: ...
    def run(self, course: Course, nodes: int, pagodas: Pagodas | None = None) -> tuple[bool, Path | None]: ...
