"""`pegsol check`."""

import argparse
import os
import re
from pathlib import Path

import pegsol
from pegsol.cli import common
from pegsol.showing import answers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser, board_required=True)
    parser.add_argument("moves", nargs="+", help="such as d2-d4 f3-d3; or a file; or - for standard input")
    common.add_limit_arguments(parser)


def run(options: argparse.Namespace) -> int:
    text = " ".join(options.moves)
    is_file = os.path.isfile(text) or re.fullmatch(r"\S+\.[a-z]+|\S*/\S*", text)
    moves = Path(text) if is_file else common.source(text) if text == "-" else text
    with common.limits(options) as limits:
        review = pegsol.check(common.load(options), moves, **limits)
    return common.report(review, answers.review, options)
