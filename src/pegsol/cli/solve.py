"""`pegsol solve` and `pegsol explain`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import cast

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import SEARCH, Once, Run, add_puzzle, word
from pegsol.model import counted
from pegsol.questions.solve import METHODS
from pegsol.runtime.limits import Limits

BRIEF_LIMIT, BRIEF_ADVICE = 1, 0.2  # seconds. After a shorter time limit, the advice is brief too
LONG_SOLUTION = 10  # moves. After this many, the command says how to get a better one


def _add_shared(parser: ArgumentParser) -> Callable[..., object]:
    """Adds the options of both commands. Returns the way to add one that cannot go with --method."""
    add_puzzle(parser, *SEARCH)
    parser.add_argument("--steps", action="store_true", help="draw the board after every move")
    parser.add_argument("--plan", action="store_true", help="print only the jumps, as a PDDL plan")
    pictures = "also write a picture: .svg, .png, .gif, or .html to play or print"
    parser.add_argument("-o", "--output", metavar="FILE", help=pictures)
    one_of = parser.add_mutually_exclusive_group().add_argument
    one_of("--method", choices=METHODS, default="auto", action=Once, type=word, help="which search to use")
    return one_of


def explain(parser: ArgumentParser) -> Run:
    _add_shared(parser)
    parser.set_defaults(all=False, explain=True)
    return run


def solve(parser: ArgumentParser) -> Run:
    one_of = _add_shared(parser)
    one_of("--all", action="store_true", help="print every solution, one to a line")
    one_of("--fewest-pegs", action="store_true", help="leave as few pegs as possible")
    one_of("--most-pegs", action="store_true", help="leave as many pegs as a finished game can")
    one_of("--fewest-moves", action="store_true", help="find the shortest solution, with proof")
    return run


def run(options: Namespace) -> int:
    if getattr(options, "fewest_pegs", None) or getattr(options, "most_pegs", None):
        from pegsol.questions.fewest_pegs import refuse_goal

        refuse_goal(options.goal)
    puzzle = common.load(options)
    if options.output:
        from pegsol.showing.saving import extension_of

        if options.all:
            raise pegsol.PuzzleError("-o draws one solution, so it cannot go with --all")
        extension_of(options.output, can_play=True)  # a bad file name fails before the work
    if options.plan:
        from pegsol.showing.plans import actions_of

        actions_of(puzzle)  # a puzzle that can have no plan fails before the work
    if options.all:
        return _print_all(puzzle, options)
    result = _ask(puzzle, options)
    if options.output:
        result.save(options.output, notation=options.notation)
    if options.plan:
        return _print_plan(puzzle, result)
    code = common.report(result, options)
    if not (options.json or puzzle.goal.is_partial):  # a partial goal does not care about the pegs left
        _print_advice(puzzle, result, options)
    if not options.json and type(result) is pegsol.Result and result.moves >= LONG_SOLUTION:
        shorter = "For fewer moves, add --fewest-moves --time-limit 10. " if puzzle.keep is None else ""
        common.print_lines(f"{shorter}To learn one by heart, write `explain` for `solve`.")
    return code


def _ask(puzzle: pegsol.Puzzle, options: Namespace) -> pegsol.Result:
    for name in ("fewest_pegs", "most_pegs", "fewest_moves"):
        if getattr(options, name, False):  # each flag is named after its function
            return cast(pegsol.Result, common.ask(options, getattr(pegsol, name), puzzle))
    solver = pegsol.explain if getattr(options, "explain", False) else pegsol.solve
    return common.ask(options, solver, puzzle, method=options.method)


def _print_plan(puzzle: pegsol.Puzzle, result: pegsol.Result) -> int:
    common.print_notes(puzzle)
    if result.jumps or result.status == "solved":
        common.print_lines(result.pddl_plan())
    status: str = result.status
    if isinstance(result, pegsol.FewestPegs):  # that question ignores the puzzle's goal, but a plan must not
        missed = f"not a solution: it misses the goal, and leaves {counted(result.pegs_left, 'peg')}"
        status = "solved" if puzzle.goal.is_met(result.final.pegs) else missed
    common.print_lines(f"; {status}")
    return common.exit_code(result)


def _print_advice(puzzle: pegsol.Puzzle, result: pegsol.Result, options: Namespace) -> None:
    """Advice, if the puzzle is impossible or a limit left no game to show."""
    is_cut_short = result.stats.limit in ("time", "memory") and not result.jumps
    if result.status == "impossible" or (is_cut_short and not isinstance(result, pegsol.FewestPegs)):
        limits: Limits = {"memory_limit": options.memory_limit}
        if is_cut_short and options.time_limit is not None and options.time_limit < BRIEF_LIMIT:
            limits["time_limit"] = BRIEF_ADVICE
        common.print_lines("", *pegsol.advise(result, **limits)._words(common.writer(puzzle, options)))


def _print_all(puzzle: pegsol.Puzzle, options: Namespace) -> int:
    writer = common.writer(puzzle, options)
    found = 0
    with common.limits(options) as limits:
        results = pegsol.solutions(puzzle, **limits)
        if not options.json:
            common.print_lines(*writer.start(puzzle), "")
        try:
            for result in results:
                found += 1
                limits["progress"].close()
                if options.json:
                    common.print_json(result.to_dict())
                elif options.plan:
                    common.print_lines(result.pddl_plan(), "")
                elif options.steps:
                    common.print_lines(f"Solution {found}", *writer.game(puzzle, result.jumps), "")
                else:
                    common.print_lines(writer.one_line(result.jumps))
        except pegsol.LimitReached as error:
            common.print_message(f"{error} after {counted(found, 'solution')}")
            return common.EXIT_CODES["unknown"]
    status = "solved" if found else "impossible"
    if not options.json:
        common.print_lines(writer.verdict(status, f"{counted(found, 'solution')} in all."))
    return common.EXIT_CODES[status]
