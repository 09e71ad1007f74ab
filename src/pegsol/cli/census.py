"""`pegsol census`."""

import argparse
import sys

import pegsol
from pegsol.cli import common
from pegsol.cli.engines import add_engine_arguments, engine_options
from pegsol.showing import tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser)
    add_engine_arguments(parser)
    parser.add_argument("--games", action="store_true", help="also count games, and the odds of random play")
    parser.add_argument("--csv", action="store_true", help="print the table as CSV")


def run(options: argparse.Namespace) -> int:
    if options.csv and (options.json or options.games):
        raise pegsol.PuzzleError("--csv holds only the table: it cannot go with --json or --games")
    puzzle = common.load(options)
    with engine_options(options) as settings:
        census = pegsol.census(puzzle, games=options.games, **settings)
    if not options.csv:
        return common.report(census, options)
    common.print_notes(puzzle)
    common.print_lines(tables.census_csv(census))
    if census.stats.limit:
        print(f"pegsol: the {census.stats.limit} limit was reached, so levels are missing", file=sys.stderr)
    return common.EXIT_CODES[census.status]
