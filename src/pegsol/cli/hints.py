"""`pegsol hints`."""

import argparse

import pegsol
from pegsol.cli import common


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_puzzle_arguments(parser)
    common.add_limit_arguments(parser)
    common.add_threads_argument(parser)


def run(options: argparse.Namespace) -> int:
    with common.limits(options) as limits:
        hints = pegsol.hints(common.load(options), threads=options.threads, **limits)
    return common.report(hints, options)
