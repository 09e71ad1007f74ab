"""Shared by the benchmarks: the puzzle sets, and a closing table with nodes beside times."""

import json
from pathlib import Path

import pytest

ROWS = []


@pytest.fixture(scope="session")
def puzzle_set():
    """Loads a labelled set, or its puzzles with one status."""

    def load(name, status=None):
        here = Path(__file__).parent
        path = here.parent / "tests/data/exact.jsonl" if name == "exact" else here / f"puzzles/{name}.jsonl"
        records = map(json.loads, path.read_text().splitlines())
        return [record for record in records if status in (None, record.get("status"))]

    return load


@pytest.fixture
def measure(benchmark, request):
    """Times `work`, and returns its answers so that they can be checked outside the timing."""

    def run(work, nodes=None, rounds=5):
        benchmark.group = request.node.originalname
        answer = benchmark.pedantic(work, rounds=rounds)
        answers = answer if isinstance(answer, list) else [answer]
        total = nodes(answer) if nodes else sum(each.stats.nodes for each in answers)
        benchmark.extra_info["nodes"] = total
        if benchmark.stats:
            ROWS.append(
                (request.node.name.removeprefix("test_"), benchmark.stats.stats.min, benchmark.extra_info)
            )
        return answer

    return run


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the benchmarks that take minutes")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "slow" in item.keywords and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="takes minutes: pass --slow"))


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("best time, and nodes")
    for name, seconds, info in ROWS:
        terminalreporter.line(
            f"{name:56}{seconds * 1000:14,.2f} ms{info['nodes']:18,}  {info.get('note', '')}"
        )
