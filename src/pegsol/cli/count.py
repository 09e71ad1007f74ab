"""`pegsol count`."""

import argparse

import pegsol
from pegsol.cli import common
from pegsol.cli.engines import add_engine_arguments, engine_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser)
    add_engine_arguments(parser)


def run(options: argparse.Namespace) -> int:
    puzzle = common.load(options)
    with engine_options(options) as settings:
        count = pegsol.count(puzzle, **settings)
    return common.report(count, options)
