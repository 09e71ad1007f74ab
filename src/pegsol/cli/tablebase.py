"""`pegsol tablebase`."""

import argparse

import pegsol
from pegsol.cli import common
from pegsol.model.errors import path_to_write
from pegsol.reading.files import shown
from pegsol.showing import tables

EXAMPLES = ("english -o english.tablebase", "cracker-barrel --goal any --json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser, examples=EXAMPLES)
    common.add_limit_arguments(parser)
    common.add_threads_argument(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="save it, for `pegsol.open_tablebase`")


def run(options: argparse.Namespace) -> int:
    puzzle = common.load(options)
    if options.output is not None:
        path_to_write(options.output, "the tablebase's file")  # it fails now, and not after the work
    with common.limits(options) as limits:
        tablebase = pegsol.tablebase(puzzle, threads=options.threads, **limits)
    if options.output is not None:
        tablebase.save(options.output)
    if options.json:
        common.print_json(tablebase.to_dict())
        return 0
    out = common.writer(puzzle, options)
    table = tables.tablebase(out, tablebase.by_pegs, tablebase.wins(puzzle), tablebase.stats)
    kept = "Add -o FILE to keep them." if options.output is None else f"Saved in {shown(options.output)}."
    common.print_lines([*out.start(puzzle), "", *table, kept])
    return 0
