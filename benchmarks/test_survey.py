"""The published tables of problems."""

from collections import Counter

import pytest

import pegsol


@pytest.mark.parametrize(
    ("board", "statuses"),
    [
        ("english", {"solved": 21}),
        ("french", {"solved": 10}),
        pytest.param("diamond:9", {"solved": 4, "impossible": 13}, marks=pytest.mark.slow),
    ],
    ids=["english", "french", "diamond"],
)
def test_survey(measure, board, statuses):
    survey = measure(lambda: pegsol.survey(board), rounds=1 if board == "diamond:9" else 5)
    assert Counter(problem.status for problem in survey.problems) == statuses


@pytest.mark.filterwarnings("ignore:some problems are left unknown")
def test_wiegleb(measure):
    """Nearly all the time goes to the one problem that no search here decides."""
    survey = measure(lambda: pegsol.survey("wiegleb"), rounds=1)
    assert Counter(problem.status for problem in survey.problems) == {"solved": 35, "unknown": 1}


@pytest.mark.slow
def test_english_survey_with_the_fewest_moves(measure):
    survey = measure(lambda: pegsol.survey(fewest_moves=True), rounds=1)
    assert Counter(problem.moves for problem in survey.problems) == {15: 2, 16: 8, 17: 6, 18: 4, 19: 1}
