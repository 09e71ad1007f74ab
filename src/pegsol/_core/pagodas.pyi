from typing import final

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.model.holes import Hole

MAX_WEIGHT: int

@final
class Pagodas:
    course: Course
    size: int
    def __init__(self, course: Course, budget: Budget) -> None: ...
    def add(self, by_hole: dict[Hole, int]) -> bool: ...
    def refutes(self, pegs: int) -> bool: ...
