"""The Cython core: bitboards, budgets, and one module for each search. `__init__.pyi` lists its names."""

import os
from functools import cache
from importlib import import_module

from pegsol._core.budget import instruction_sets

# The names that each module gives to Python. A module is imported when one of them is first asked for.
NAMES = {
    "beam": "Beam",
    "bitmap": "Bitmap Lookup",
    "bounds": "BoundFilter MAX_TOTAL merson_regions",
    "budget": "Budget machine_memory",
    "depth_first": "DepthFirst",
    "game_graph": "GameGraph",
    "geometry": "Layout BitProblem",
    "guides": "Meeting",
    "levels": "Worker",
    "network": "Network MOST_IN_TUPLE",
    "pagodas": "Pagodas MAX_WEIGHT",
    "paths": "Paths Stage",
    "rows": "Rows",
    "step_beam": "StepBeam",
    "sweep": "Sweep",
    "symmetry": "SymmetryGroup",
    "table": "Table",
    "tally": "count_tiles list_tiles count_span",
}
# These modules are built once for each instruction set.
SEARCHES = ("beam", "depth_first", "levels", "paths", "step_beam", "sweep", "tally")


@cache
def instruction_set() -> str:
    """The best build of the searches that this CPU runs. PEGSOL_CPU may name a plainer one."""
    here = os.path.dirname(__file__)
    usable = [name for name in instruction_sets() if "beam." in "".join(os.listdir(f"{here}/{name}"))]
    wanted = os.environ.get("PEGSOL_CPU")
    return wanted if wanted in usable else usable[-1]


def __getattr__(name: str) -> object:
    """Makes `from pegsol._core import Beam` give the build for this CPU."""
    for module, names in NAMES.items():
        if name in names.split():
            folder = f"{instruction_set()}." if module in SEARCHES else ""
            return getattr(import_module(f"{__name__}.{folder}{module}"), name)
    raise AttributeError(name)
