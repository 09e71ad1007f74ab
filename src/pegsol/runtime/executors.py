"""Runs tasks on the caller's executor or Dask cluster, and explains what goes wrong there.

A `Stream` answers jobs there in order.
A task costs more than an easy puzzle does, so the jobs that are waiting go to a worker as one *bundle*. If a
bundle is not done soon, the worker returns the answers that it has, and the other jobs are sent one by one.
So a slow job never holds up the answers before it, and slow jobs are shared among all the workers.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Executor, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, Queue
from threading import Thread
from typing import Any, Generic, TypeVar

from pegsol.model import LimitReached, PuzzleError, needs_extra, quoted, warn
from pegsol.runtime.limits import OnProgress

POLL_EVERY = 0.05  # seconds between looks at the limits and at Ctrl-C
PATIENCE = 2.0  # seconds between looks at whether a cluster has any workers
CONNECT_SECONDS = 10  # to wait for a Dask scheduler
CLOSE_SECONDS = 1  # to wait at the end, when the scheduler may be gone

Found = TypeVar("Found")

BUNDLE = 64  # jobs
BUNDLE_SECONDS = 0.1
AHEAD = 3 * BUNDLE  # jobs for each worker that may wait behind a slow one

Job = TypeVar("Job")


class Workers:
    """Wraps an Executor or a Dask client."""

    def __init__(self, executor: Any) -> None:
        self._client = executor if hasattr(executor, "get_executor") else None
        self._executor: Executor = executor if self._client is None else executor.get_executor(pure=False)
        if not hasattr(self._executor, "submit"):
            raise PuzzleError(f"executor must be a Dask client or an Executor, not {quoted(executor)}")
        self._was_empty = False  # the cluster had no workers at the last look

    def submit(self, task: Callable[[], Found]) -> Future[Found]:
        with self._explained():
            return self._executor.submit(task)

    def results(self, futures: Sequence[Future[Found]], poll: Callable[[], object]) -> list[Found]:
        """Waits for all the futures, calling `poll` meanwhile. The first failure is raised at once."""
        waiting = set(futures)
        since = time.monotonic()
        with self._explained():
            while waiting:
                poll()
                done, waiting = wait(waiting, POLL_EVERY, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                if self._client is not None and time.monotonic() > since + PATIENCE:
                    self._look_for_workers(self._client)
                    since = time.monotonic()
        return [future.result() for future in futures]

    def _look_for_workers(self, client: Any) -> None:
        if client.status != "running":
            raise CancelledError
        is_empty = not client.nthreads()
        if is_empty and not self._was_empty:
            message = "the Dask cluster has no workers: waiting for one to join"
            warn(message, RuntimeWarning)
        self._was_empty = is_empty

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turns Dask's errors into PuzzleErrors that name the cause."""
        try:
            yield
        except Exception as error:
            if self._client is None or isinstance(error, PuzzleError | LimitReached):
                raise
            from distributed import KilledWorker
            from distributed.comm.core import CommClosedError

            if self._client.status != "running" or isinstance(error, CommClosedError):
                raise PuzzleError("the connection to the Dask scheduler was lost") from None
            if isinstance(error, KilledWorker):
                message = "a task killed every Dask worker that tried it: lower the memory limit"
                raise PuzzleError(message) from None
            if isinstance(error, CancelledError):
                raise PuzzleError("the Dask cluster cancelled a task: was it restarted?") from None
            raise


@contextmanager
def dask_client(address: str) -> Iterator[Any]:
    with needs_extra("dask", "--scheduler"):
        from distributed import Client
    logging.disable()  # Dask logs pages of traceback for what we say in a line
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client
    finally:
        with suppress(OSError, CancelledError):
            client.close(CLOSE_SECONDS)  # type: ignore[no-untyped-call]


def stop_when_cancelled() -> OnProgress | None:
    """A progress function that stops the current Dask task once it is cancelled, or None outside a task.

    Dask cannot stop a running task. It only marks the task, when the client cancels it or goes away.
    """
    if "distributed" not in sys.modules:
        return None
    from distributed import get_worker

    with suppress(ValueError, KeyError):  # not running as a Dask task
        worker = get_worker()
        key = worker.get_current_task()

        def poll(_: object) -> None:
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or worker.status.name.startswith("clos"):
                raise LimitReached("interrupt")

        return poll
    return None


class _TooSlow(Exception):
    pass


def _answer_bundle(answer: Callable[[Job, OnProgress | None], Found], jobs: list[Job]) -> list[Found]:
    if len(jobs) == 1:
        return [answer(jobs[0], stop_when_cancelled())]
    deadline, found = time.monotonic() + BUNDLE_SECONDS, []

    def check(_: object) -> None:
        if time.monotonic() > deadline:
            raise _TooSlow

    with suppress(_TooSlow):
        for job in jobs:
            check(job)
            found.append(answer(job, check))
    return found


class Stream(Generic[Job, Found]):
    """`answer` takes a job and a progress function, and must let that function's errors pass."""

    def __init__(
        self, answer: Callable[[Job, OnProgress | None], Found], workers: Workers, count: int
    ) -> None:
        self._answer, self._workers, self._most = answer, workers, AHEAD * count
        self._incoming: Queue[list[Job]] = Queue(self._most)  # each job in a list. An empty list ends them
        self._running: list[tuple[list[Job], Future[list[Found]]]] = []
        self._has_ended = False
        self._error: Exception | None = None  # from reading the jobs

    def answers(self, read_jobs: Callable[[], Iterable[Job]]) -> Iterator[list[Found]]:
        """Yields answers as soon as they are known. A thread reads the jobs, since that may block."""
        Thread(target=self._read, args=[read_jobs], daemon=True).start()
        while self._running or not self._has_ended:
            self._keep_busy()
            if self._running:
                (found,) = self._workers.results([self._running[0][1]], self._keep_busy)
                self._keep_busy()
                del self._running[0]
                yield found
        if self._error:
            raise self._error

    def _read(self, read_jobs: Callable[[], Iterable[Job]]) -> None:
        try:
            for job in read_jobs():
                self._incoming.put([job])
        except Exception as error:
            self._error = error
        self._incoming.put([])

    def _keep_busy(self) -> None:
        """Splits up the bundles that came back unfinished, and sends new ones."""
        running = []
        for jobs, future in self._running:
            has_answers = future.done() and not future.cancelled() and not future.exception()
            done = len(future.result()) if has_answers else len(jobs)
            running += [(jobs[:done], future), *(self._send([job]) for job in jobs[done:])]
        self._running = running
        while sum(len(jobs) for jobs, _ in self._running) < self._most and (bundle := self._waiting_jobs()):
            self._running.append(self._send(bundle))

    def _waiting_jobs(self) -> list[Job]:
        """If nothing runs, this waits for a job. It waits briefly, or Windows would not hear Ctrl-C."""
        bundle: list[Job] = []
        with suppress(Empty):
            while len(bundle) < BUNDLE and not self._has_ended:
                job = self._incoming.get(block=not (bundle or self._running), timeout=0.1)
                self._has_ended = not job
                bundle += job
        return bundle

    def _send(self, jobs: list[Job]) -> tuple[list[Job], Future[list[Found]]]:
        return jobs, self._workers.submit(partial(_answer_bundle, self._answer, jobs))
