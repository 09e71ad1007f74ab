"""`pegsol show`."""

import argparse

from pegsol.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser)


def run(options: argparse.Namespace) -> int:
    puzzle = common.load(options)
    if options.json:
        common.print_json(puzzle.to_dict())
    else:
        common.print_lines(common.writer(puzzle, options).puzzle(puzzle))
    return 0
