import io
import os
import pkgutil
import signal
import sys
from importlib import import_module
from pathlib import Path

import pytest
from pegsol._core.budget import instruction_sets

import pegsol
from pegsol._core import NAMES, SEARCHES
from pegsol.cli.main import main

if sys.platform != "emscripten":  # Hypothesis has no build for Pyodide
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would ignore Ctrl-C


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process, and gives (exit code, output, errors)."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture(params=instruction_sets())
def build(request, monkeypatch):
    """Runs a test on each build of the searches that this CPU can run."""
    homes = {name: module for module in SEARCHES for name in NAMES[module].split()}
    patched = set()
    for found in pkgutil.walk_packages(pegsol.__path__, "pegsol."):
        if found.name.startswith(("pegsol.search.", "pegsol.making.")):
            module = import_module(found.name)
            for name in homes.keys() & vars(module).keys():
                built = import_module(f"pegsol._core.{request.param}.{homes[name]}")
                monkeypatch.setattr(module, name, getattr(built, name))
                patched.add(name)
    assert patched == homes.keys(), "some searches would still run on the usual build"
    return request.param


@pytest.fixture(params=[1, pytest.param(4, marks=pytest.mark.thorough)], ids=["quick", "thorough"])
def scale(request):
    """A factor on the number of random cases that a test tries."""
    return request.param


@pytest.fixture
def tiny_levels(monkeypatch):
    """Makes small puzzles run the code of large ones: several shards, rounds and threads, and learning."""
    from pegsol.search.levels import bidirectional, level, memory

    monkeypatch.setattr(level, "SHARD_ROWS", 8)
    monkeypatch.setattr(level, "MAX_SHARD_BITS", 3)
    monkeypatch.setattr(memory, "SMALL_BUCKETS", 1)
    monkeypatch.setattr(memory, "WORK_TO_START", 1)
    monkeypatch.setattr(memory, "WORK_PER_THREAD", 1)
    monkeypatch.setattr(bidirectional, "LEARN_FROM", {"jump": 0, "move": 0})
    monkeypatch.setattr(bidirectional, "LEARN_AGAIN_FROM", 0)


@pytest.fixture
def eager_sweeps(monkeypatch):
    """Makes small puzzles take a sweep wherever a large one could, and on every thread."""
    from pegsol.search.sweep import closure, contents

    monkeypatch.setattr(closure, "SMALL_LEVEL", 0)
    monkeypatch.setattr(closure, "SETTING_UP", -float("inf"))
    monkeypatch.setattr(closure, "SLABS_PER_THREAD", 1)
    monkeypatch.setattr(contents, "PATH_TILES", 2)
    monkeypatch.setattr(contents, "PART_TILES", 50)
    monkeypatch.setattr(contents, "PART_CHANGES", 7)


@pytest.fixture(scope="session")
def site():
    """The folder that `tools/site` built. That takes a minute and the network, so the tests do not do it."""
    if "PEGSOL_SITE" not in os.environ:
        pytest.skip("PEGSOL_SITE names no built site")
    return Path(os.environ["PEGSOL_SITE"]).resolve()
