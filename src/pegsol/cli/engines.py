"""The options that say where the work runs."""

import argparse
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import pegsol
from pegsol.cli import common
from pegsol.model.errors import needs_extra

CONNECT_SECONDS, CLOSE_SECONDS = 10, 1


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_limit_arguments(parser)
    common.add_threads_argument(parser)
    parser.add_argument("--workdir", metavar="FOLDER", help="keep the levels on disk, and resume from there")
    add_scheduler_argument(parser)


def add_scheduler_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


@contextmanager
def engine_options(options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    if options.scheduler and not options.workdir:
        raise pegsol.PuzzleError("--scheduler needs a --workdir that all the workers share")
    with dask_client(options.scheduler) as client, common.limits(options) as limits:
        yield limits | {"threads": options.threads, "workdir": options.workdir, "executor": client}


@contextmanager
def dask_client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    with needs_extra("dask", "--scheduler"):
        import logging

        from distributed import Client
    logging.disable()  # Dask logs pages of traceback for what we say in a line
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise pegsol.PuzzleError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client
    finally:
        with suppress(OSError, CancelledError):
            client.close(CLOSE_SECONDS)  # type: ignore[no-untyped-call]
