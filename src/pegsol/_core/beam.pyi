from typing import final

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol._core.images import Images
from pegsol.model.jump import Path

@final
class Beam:
    complete: bool
    def __init__(self, course: Course, budget: Budget) -> None: ...
    def charge_for_moves(self, move_cost: float, region_cost: float, regions: list[int]) -> None: ...
    def run(self, width: int, images: Images | None = None) -> tuple[bool, Path]: ...
