"""`pegsol generate`."""

import argparse
import secrets
import sys
from itertools import islice

import pegsol
from pegsol.cli import common
from pegsol.model.board import DIRECTIONS
from pegsol.questions.generate import DIFFICULTIES, generate
from pegsol.questions.limits import make_budget
from pegsol.reading.load import board_to_fill
from pegsol.showing.tables import odds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", help="a name, shape, file or picture; by default, a random board")
    parser.add_argument("--pegs", type=int, default=10, help="how many (default 10)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same puzzles")
    parser.add_argument("--count", type=common.positive, help="print so many different ones, as JSON Lines")
    parser.add_argument(
        "--difficulty", choices=list(DIFFICULTIES), help="by the chance that random play wins"
    )
    parser.add_argument("--goal", help="any, a hole, or a picture; by default, the board's own")
    parser.add_argument("--lattice", choices=list(DIRECTIONS))
    parser.add_argument("--legend", help="the symbols of the board's picture")
    parser.set_defaults(notation=None)
    common.add_json_argument(parser)
    common.add_limit_arguments(parser)


def run(options: argparse.Namespace) -> int:
    board = options.board and common.source(options.board)
    on = board_to_fill(board, options.goal, options.lattice, options.legend)
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    with common.limits(options) as limits:
        stream = generate(
            on, options.lattice or "square", options.pegs, seed, options.difficulty, make_budget(**limits)
        )
        try:
            for number, (puzzle, chance) in enumerate(islice(stream, options.count or 1), 1):
                limits["progress"].close()
                if options.json or options.count:
                    rating = (
                        {} if chance is None else {"difficulty": options.difficulty, "win_chance": chance}
                    )
                    common.print_json(puzzle.to_dict() | {"name": f"{seed}-{number}", "seed": seed} | rating)
                else:
                    words = (
                        []
                        if chance is None
                        else [f"Difficulty: {options.difficulty}. Random play wins {odds(chance)}."]
                    )
                    common.print_lines(
                        [*common.writer(puzzle, options).start(puzzle), *words, f"Seed: {seed}"]
                    )
        except pegsol.LimitReached as error:
            print(f"pegsol: {error}", file=sys.stderr)
            return common.EXIT_CODES["unknown"]
    return 0
