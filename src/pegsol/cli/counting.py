"""The commands that go through a whole game or board: `count`, `census`, `survey` and `tablebase`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import SEARCH, Run, add, add_puzzle
from pegsol.questions.tablebase import path_to_save
from pegsol.reading.files import shown
from pegsol.reading.load import board_to_survey
from pegsol.runtime.executors import dask_client
from pegsol.showing.saving import extension_of
from pegsol.showing.text import Writer

SURVEY_EPILOG = """\
Only the board's holes count, and not its pegs or its goal. At a limit or at
Ctrl-C it prints the table so far, with the rest marked unknown.

examples:
  pegsol survey french -o french.svg
  pegsol survey cracker-barrel --fewest-moves --csv
  pegsol survey diamond:9 --time-limit 10"""
TABLEBASE_EXAMPLES = ("english -o english.tablebase", "cracker-barrel --goal any --json")


def count(parser: ArgumentParser) -> Run:
    add_puzzle(parser, *SEARCH, "--workdir", "--scheduler")
    return lambda options: common.report(_ask(options, pegsol.count), options)


def census(parser: ArgumentParser) -> Run:
    add_puzzle(parser, *SEARCH, "--workdir", "--scheduler", "--csv")
    parser.add_argument("--games", action="store_true", help="also count games, and the odds of random play")
    return _run_census


def _run_census(options: Namespace) -> int:
    if options.csv and options.games:
        raise pegsol.PuzzleError("--csv holds only the table: it cannot go with --games")
    answer = _ask(options, pegsol.census, games=options.games)
    if not options.csv:
        return common.report(answer, options)
    common.print_notes(answer.puzzle)
    common.print_lines(*answer._csv())
    if answer.stats.limit:
        common.print_message(f"the {answer.stats.limit} limit was reached, so levels are missing")
    return common.exit_code(answer)


def _ask(options: Namespace, question: Callable[..., common.Found], **named: Any) -> common.Found:
    """Reads the puzzle, and calls a public function on it with the work folder and the cluster."""
    puzzle = common.load(options)
    if options.scheduler and not options.workdir:
        raise pegsol.PuzzleError("--scheduler needs a --workdir that all the workers share")
    with nullcontext() if options.scheduler is None else dask_client(options.scheduler) as client:
        return common.ask(options, question, puzzle, workdir=options.workdir, executor=client, **named)


def survey(parser: ArgumentParser) -> Run:
    add(parser, "board", "--lattice", "--legend", "--notation", "--csv", "--json", *SEARCH)
    parser.add_argument("--fewest-moves", action="store_true", help="add each shortest solution's length")
    parser.add_argument("-o", "--output", metavar="FILE", help="also draw the table: .svg, .png or .html")
    parser.epilog = SURVEY_EPILOG
    return _run_survey


def _run_survey(options: Namespace) -> int:
    if options.output is not None:
        extension_of(options.output, can_play=False)  # a bad file name fails before the work
    source = common.board_source(options.board)
    board = board_to_survey(source, {"lattice": options.lattice, "legend": options.legend})
    out = common.writer(board, options)
    answer = common.ask(options, pegsol.survey, board, fewest_moves=options.fewest_moves)
    if options.json or options.csv:
        common.print_notes(board)
    if options.json:
        common.print_json(answer.to_dict())
    else:
        common.print_lines(answer._csv(out.notation) if options.csv else answer._text(out))
    if options.csv and answer.stats.limit:
        common.print_message(Writer(board.board).unknown(answer.stats))
    if options.output is not None:
        answer.save(options.output, notation=options.notation)
    return common.exit_code(answer)


def tablebase(parser: ArgumentParser) -> Run:
    add_puzzle(parser, *SEARCH, examples=TABLEBASE_EXAMPLES)
    parser.add_argument("-o", "--output", metavar="FILE", help="save a file for `pegsol.open_tablebase`")
    return _run_tablebase


def _run_tablebase(options: Namespace) -> int:
    puzzle = common.load(options)
    if options.output is not None:
        path_to_save(options.output)  # a bad path fails before the work
    made = common.ask(options, pegsol.tablebase, puzzle)
    if options.output is not None:
        made.save(options.output)
    code = common.report(made, options)
    if not options.json:
        is_saved = options.output is not None
        common.print_lines(f"Saved in {shown(options.output)}." if is_saved else "Add -o FILE to keep them.")
    return code
