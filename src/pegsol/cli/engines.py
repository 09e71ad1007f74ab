"""The options that say where the work runs."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pegsol.cli import common


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_limit_arguments(parser)
    common.add_threads_argument(parser)


@contextmanager
def engine_options(options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    with common.limits(options) as limits:
        yield limits | {"threads": options.threads}
