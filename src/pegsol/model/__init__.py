"""Immutable values and the plain rules. Nothing here searches.

The other layers import these from `pegsol.model`. The files that are not listed load only when needed.
"""

from pegsol.model.board import *
from pegsol.model.errors import *
from pegsol.model.goal import *
from pegsol.model.holes import *
from pegsol.model.lattices import *
from pegsol.model.limits import *
from pegsol.model.puzzle import *
from pegsol.model.shapes import *
