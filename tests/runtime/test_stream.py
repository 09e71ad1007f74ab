"""Jobs go to the workers in bundles, and slow ones alone."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest

from pegsol.runtime import executors
from pegsol.runtime.executors import Workers


def answers(answer, jobs):
    with ThreadPoolExecutor(2) as executor:
        yield from executors.Stream(answer, Workers(executor), 2).answers(lambda: jobs)


def test_a_job_that_is_slow_in_a_bundle_is_sent_again_alone():
    finished = Counter()

    def answer(job, progress):
        while job % 300 == 7 and progress:  # it never ends in a bundle
            progress(None)
        finished[job] += 1
        return -job

    bundles = list(answers(answer, range(1000)))
    assert list(chain(*bundles)) == [-job for job in range(1000)]
    assert set(finished.values()) == {1}
    assert len(bundles) < 500


def test_a_failure_to_read_comes_after_the_answers_before_it():
    def jobs():
        yield from range(5)
        raise OSError("the disk is gone")

    found = []
    with pytest.raises(OSError, match="disk is gone"):
        found.extend(chain.from_iterable(answers(lambda job, _: job, jobs())))
    assert found == list(range(5))


def test_a_failure_in_a_job_is_raised():
    with pytest.raises(ZeroDivisionError):
        list(answers(lambda job, _: 1 / job, [1, 0, 2]))
