"""`pegsol batch`: answers one question for each puzzle of a stream, in order, as lines of JSON."""

import json
import multiprocessing
import os
import signal
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from math import isfinite
from typing import Any, cast

import pegsol
from pegsol import system
from pegsol.checking.claims import has_steps
from pegsol.cli import common
from pegsol.cli.arguments import LIMITS, READING, Run, add, positive
from pegsol.model import FORMAT
from pegsol.questions.fewest_pegs import refuse_goal
from pegsol.reading.batches import Entry, entries, record_of
from pegsol.reading.documents import KEYS, MAX_DEPTH, TOO_DEEP, lower_key, lower_keys, puzzle_record
from pegsol.reading.files import open_file, read_text
from pegsol.reading.load import read_puzzle
from pegsol.reading.picture import SETTINGS
from pegsol.runtime.executors import Stream, Workers, dask_client
from pegsol.runtime.limits import OnProgress, core_count, make_budget, search_memory

QUESTIONS = ("solve", "explain", "fewest-pegs", "most-pegs", "fewest-moves", "hints", "count")
_IN_ANY_ANSWER = {"line", "status", "puzzle", "error", "notes", "warnings", "stats", "given", "question"}
_IN_SOME = {"jumps", "moves", "proof", "pegs_left", "lower_bound", "solutions", "by_finish", "levels_done"}
ANSWER_KEYS = _IN_ANY_ANSWER | _IN_SOME | {"pegsol_version"}

Given = dict[str, Any]
Printed = tuple[str, str]  # an answer's status and its JSON


def batch(parser: ArgumentParser) -> Run:
    parser.add_argument("file", nargs="?", default="-", help="JSON, or boards between blank lines")
    parser.add_argument("--each-line", action="store_true", help="every line is a puzzle of one row")
    parser.add_argument("--ask", choices=QUESTIONS, default="solve", help="the question for each puzzle")
    parser.add_argument(
        "--threads",
        "--jobs",
        type=positive,
        default=core_count(),
        help="puzzles at once (default: one for each core)",
    )
    add(parser, "--scheduler", *READING, *LIMITS)
    parser.epilog = "Limits are for each puzzle.\nExit codes: 2 if any is bad, else 3 if any is unknown."
    return _run


def _run(options: Namespace) -> int:
    make_budget({"time_limit": options.time_limit, "memory_limit": options.memory_limit})  # refuses a bad one
    if options.ask in ("fewest-pegs", "most-pegs"):
        refuse_goal(options.goal)
    memory = search_memory(options.threads) if options.memory_limit is None else options.memory_limit
    limits = {"time_limit": options.time_limit, "memory_limit": memory, "threads": 1}
    given = common.settings(options).items()
    settings = {key: read_text(value) if isinstance(value, os.PathLike) else value for key, value in given}
    # Our own handle, because Python cannot exit while a thread waits on sys.stdin.
    is_piped = options.file == "-"
    file = open(os.dup(common.standard_input().fileno()), "rb") if is_piped else open_file(options.file)  # noqa: SIM115
    statuses = set()
    with dask_client(options.scheduler) if options.scheduler else _processes(options.threads) as executor:
        stream = Stream(partial(_as_line, options.ask, settings, limits), Workers(executor), options.threads)
        for lines in stream.answers(partial(entries, file, options.each_line)):
            for status, text in lines:
                statuses.add(status)
                common.print_lines(text)
    if "error" in statuses:
        return common.BAD_INPUT
    return common.EXIT_CODES["unknown"] if "unknown" in statuses else 0


def _as_line(
    question: str, settings: Given, limits: Given, entry: Entry, progress: OnProgress | None
) -> Printed:
    """A worker makes the text, which is far quicker to send back than the answer's many small objects."""
    found = answer(entry, question, settings, limits | {"progress": progress})
    return found["status"], json.dumps(found, check_circular=False)


def answer(entry: Entry, question: str, settings: Given, limits: Given) -> dict[str, Any]:
    found: dict[str, Any] = {"format": FORMAT, "line": entry.line}
    try:
        record = record_of(entry)
        found |= other_keys(record, question)
        record = puzzle_record(record)
        _refuse_clashes(record, settings)
        puzzle = read_puzzle(
            record, settings | {"legend": record.get("legend") or settings.get("legend")}, usual=entry.legend
        )
        answered = getattr(pegsol, question.replace("-", "_"))(puzzle, **limits)
        if puzzle.notes:
            found["notes"] = list(puzzle.notes)
        found |= answered.to_dict()
    except pegsol.PuzzleError as error:
        found |= {"status": "error", "error": str(error)}
    return found


def _refuse_clashes(record: Given, settings: Given) -> None:
    """An option is for every line. A line that says otherwise is not answered for either of the two."""
    for key in ("vacancy", "pegs_at", "goal", "lattice", "keep"):
        own_keys = ("vacancy", "pegs_at") if key in ("vacancy", "pegs_at") else (key,)
        if settings.get(key) is not None and any(
            record.get(own) not in (None, settings.get(key)) for own in own_keys
        ):
            raise pegsol.PuzzleError(
                f"the line has a setting of its own that goes against --{key.replace('_', '-')}"
            )


def other_keys(record: Mapping[str, Any], question: str) -> dict[str, Any]:
    """A line's extra keys, such as a name. One that could pass for a part of the answer goes under "given".

    If the line is itself an earlier answer, that answer's keys are dropped.
    """
    lowered = lower_keys(record)
    is_wrapped = isinstance(lowered.get("puzzle"), Mapping)
    board_keys = ["board"] if "board" in lowered else KEYS
    read = {"format", "puzzle"} if is_wrapped else {"format", *board_keys, *SETTINGS}
    is_explained = question == "explain" or (is_wrapped and has_steps(record))
    others: dict[str, Any] = {}
    clashing: dict[str, Any] = {}
    for key, value in record.items():
        if (word := lower_key(key)) not in read:
            into = clashing if word in ANSWER_KEYS or (word == "steps" and is_explained) else others
            into["name" if word == "name" else key] = _strict(value)
    given = clashing.get("given") if is_wrapped and "stats" in lowered else clashing
    return others | ({"given": given} if given else {})


def _strict(value: Any, depth: int = 0) -> Any:
    """The value with null for NaN and Infinity, which Python would write but other readers refuse."""
    if depth > MAX_DEPTH:
        raise pegsol.PuzzleError(TOO_DEEP)
    if isinstance(value, dict):
        return {key: _strict(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_strict(each, depth + 1) for each in value]
    return None if isinstance(value, float) and not isfinite(value) else value


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    """Workers are processes, because an easy puzzle spends most of its time in Python. They end with us."""
    others = set(multiprocessing.active_children())
    spawning = multiprocessing.get_context("spawn")
    executor = ProcessPoolExecutor(min(count, system.MOST_PROCESSES), spawning, _start_worker)
    try:
        yield executor
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenExecutor):
            raise OSError("a worker was killed: if for memory, lower --memory-limit or --threads") from None
        raise
    finally:
        executor.shutdown()


def _start_worker() -> None:
    def exit_with_parent() -> None:
        cast(multiprocessing.Process, multiprocessing.parent_process()).join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
