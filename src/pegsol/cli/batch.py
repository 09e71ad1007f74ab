"""`pegsol batch`."""

import argparse
import io
import json
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from queue import Queue
from typing import Any, cast

import pegsol
from pegsol.cli import common
from pegsol.cli.engines import add_scheduler_argument, dask_client
from pegsol.model.puzzle import FORMAT
from pegsol.reading.batches import Entry, entries
from pegsol.reading.documents import check_format, parse_json
from pegsol.reading.files import open_file
from pegsol.search.limits import core_count, make_budget, search_memory

QUESTIONS = ("solve", "fewest-pegs", "fewest-moves", "hints", "count")
READING = ("vacancy", "goal", "lattice", "legend")
AHEAD = 64  # puzzles for each worker that may wait behind a slow one
_WARNINGS = threading.Lock()  # catching them is not safe among the threads of a Dask worker

Answer = tuple[str, str]  # a status, and a line of JSON


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="JSON Lines, or boards between blank lines")
    parser.add_argument("--ask", choices=QUESTIONS, default="solve", help="the question for each puzzle")
    parser.add_argument("--jobs", type=common.positive, default=core_count(), help="puzzles at once")
    add_scheduler_argument(parser)
    common.add_reading_arguments(parser)
    common.add_limit_arguments(parser)
    parser.epilog = (
        "Limits are for each puzzle. Exit codes: 2 if any line is bad, else 3 if any is unknown, else 0."
    )


def run(options: argparse.Namespace) -> int:
    make_budget(options.time_limit, options.memory_limit, None)  # a bad limit is no fault of a line
    memory = search_memory(options.jobs) if options.memory_limit is None else options.memory_limit
    limits = {"time_limit": options.time_limit, "memory_limit": memory}
    if options.ask in ("fewest-moves", "count"):
        limits["threads"] = 1
    defaults = {key: getattr(options, key) for key in READING}
    # Our own handle, because Python cannot exit while a thread waits on sys.stdin.
    file = open(os.dup(sys.stdin.fileno()), "rb") if options.file == "-" else open_file(options.file)  # noqa: SIM115
    waiting: Queue[Future[Answer] | Exception | None] = Queue(AHEAD * options.jobs)

    def submit_all(executor: Executor) -> None:
        """In a thread of its own, so that an answer is printed even while the next line is awaited."""
        try:
            with file:
                for entry in entries(cast(io.BufferedReader, file)):
                    waiting.put(executor.submit(partial(answer, entry, options.ask, defaults, limits)))
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    statuses = set()
    with _cluster(options.scheduler) if options.scheduler else _workers(options.jobs) as executor:
        threading.Thread(target=submit_all, args=[executor], daemon=True).start()
        while (task := waiting.get()) is not None:
            if isinstance(task, Exception):
                raise task
            status, line = task.result()
            statuses.add(status)
            common.print_lines([line])
    return common.BAD_INPUT if "error" in statuses else common.EXIT_CODES["unknown"] * ("unknown" in statuses)


def answer(entry: Entry, question: str, defaults: dict[str, Any], limits: dict[str, Any]) -> Answer:
    found: dict[str, Any] = {"format": FORMAT, "line": entry.line}
    try:
        record = parse_json(entry.text) if entry.is_json else {"board": entry.text}
        if not isinstance(record, dict) or "board" not in record:
            raise pegsol.PuzzleError('the line is not an object with a "board"')
        if isinstance(record.get("name"), str | int):
            found["name"] = record["name"]
        check_format(record)
        with _WARNINGS, warnings.catch_warnings(record=True, action="always") as caught:
            puzzle = pegsol.load(record["board"], **{key: record.get(key, defaults[key]) for key in READING})
        slips = [
            (key, *get_close_matches(key, READING, 1, 0.7)) for key in record.keys() - {"board", *READING}
        ]
        notes = [*puzzle.notes, *(str(warning.message) for warning in caught)]
        notes += sorted(
            f"Passed over the key {slip[0]!r}: was {slip[1]!r} meant?" for slip in slips if slip[1:]
        )
        if notes:
            found["notes"] = notes
        found |= getattr(pegsol, question.replace("-", "_"))(puzzle, **limits).to_dict()
    except pegsol.PuzzleError as error:
        found |= {"status": "error", "error": str(error)}
    return found["status"], json.dumps(found)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with dask_client(address) as client:
        yield client.get_executor(pure=False)


@contextmanager
def _workers(count: int) -> Iterator[Executor]:
    """Processes, since most of an easy puzzle's time is Python's. They stop the moment that we do."""
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield executor
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenExecutor):
            raise OSError("a worker was killed: if for memory, lower --memory-limit or --jobs") from None
        raise
    finally:
        executor.shutdown()


def _start_worker() -> None:
    def exit_with_parent() -> None:
        cast(multiprocessing.Process, multiprocessing.parent_process()).join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
