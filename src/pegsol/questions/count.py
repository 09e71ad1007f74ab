"""The exact number of solutions."""

from pegsol._core.course import Course
from pegsol.levels.engine import Engine, Step
from pegsol.levels.meeting import JumpMeeting
from pegsol.model.counts import Count
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Hole
from pegsol.model.puzzle import Puzzle


def count(puzzle: Puzzle, course: Course | None, engine: Engine) -> Count:
    if course is None:
        return Count("impossible", puzzle, engine.budget.stats(), 0, None if puzzle.goal else {})
    meeting = JumpMeeting(engine, course)
    try:
        ways = _ways(meeting)
    except LimitReached as error:
        return Count("unknown", puzzle, engine.budget.stats(error.limit), None, None, meeting.steps)
    by_finish: dict[Hole, int] = {}
    for key, number in ways.items():
        images = set(engine.images.of(key))  # its number is theirs in all, and theirs are equal
        by_finish |= {min(course.layout.decode(image)): number // len(images) for image in images if number}
    return Count(
        "solved" if by_finish else "impossible",
        puzzle,
        engine.budget.stats(),
        sum(ways.values()),
        None if puzzle.goal else dict(sorted(by_finish.items())),
        course.length,
    )


def _ways(meeting: JumpMeeting) -> dict[int, int]:
    """The solutions for each key of a goal.

    With one such key, both sides count their ways, and these multiply where the sides meet. With more,
    the ways from the start flow on through the levels behind, to keep the goals apart.
    """
    course, engine = meeting.course, meeting.engine
    goals = {min(engine.images.of(goal)) for goal in course.goals}
    single = len(goals) == 1
    meeting.begin(ahead=1, behind=int(single))
    meeting.approach(keep_behind=not single)
    if not meeting.is_open:
        return {}
    level = meeting.ahead.frontier
    for made, within in enumerate(
        reversed(meeting.behind.levels) if course.length else (), meeting.ahead.steps + 1
    ):
        engine.budget.activity = f"counting the ways to level {made} of {course.length}"
        passed, level = (
            level,
            engine.step(f"ahead-{made}", level, Step(numbered=True, within=within, roughly=single)),
        )
        if single:
            return {min(goals): engine.join(level, within)}
        engine.drop(passed)
        engine.drop(within)
    return {key: number for rows in level.shards(engine.budget) for key, number in rows if key in goals}
