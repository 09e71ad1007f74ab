"""The core's own tests, run under Node on the wheel for Pyodide."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = sysconfig.get_path("purelib")  # for pytest, which is pure Python
PROGRAM = """
import os, sys
sys.path = [{wheel!r}, *sys.path, {packages!r}]
sys.dont_write_bytecode = True
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
os.chdir({root!r})
import pegsol, pytest
assert pegsol.__file__.startswith({wheel!r})
options = ["-q", "--tb=short", "--capture=sys", "-pno:cacheprovider", "-pno:faulthandler"]
options += ["-k", "not (environment or work_folder_or)"]  # those need a process and a work folder
int(pytest.main(options + {arguments!r}))
"""


@pytest.mark.parametrize(
    "arguments",
    [
        [f"tests/core/{name}.py" for name in ("test_builds", "test_game_graph", "in_pyodide")],
        ["tests/search/test_sweep.py", "tests/search/test_variants.py"],
    ],
    ids=["core", "searches"],
)
def test_under_node(site, tmp_path, arguments):
    (files,), (wheel,) = site.glob("v-*"), site.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path, "zip")
    program = PROGRAM.format(wheel=str(tmp_path), packages=PACKAGES, root=str(ROOT), arguments=arguments)
    command = ["node", ROOT / "tools/in_pyodide.js", files, program, ROOT, PACKAGES, tmp_path]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
