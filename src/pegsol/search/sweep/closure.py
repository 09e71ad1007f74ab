"""Fills a bitmap with every position that some starts lead to, or that leads to some goals.

It also says when that is cheaper than going on. No clock is used, so a puzzle always gets one answer.
"""

from collections.abc import Sequence
from functools import partial
from math import exp, log

from pegsol._core import Bitmap, Layout, Rows, Sweep
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding
from pegsol.search.sweep.index import Index, index_for

HUGE_PAGE = 2 << 20  # bytes that `Rows.clear` zeroes in one call
SLABS_PER_THREAD = 4  # for fewer slabs, waking a thread costs as much as it gains
SMALL_LEVEL = 500  # keys. Smaller levels cost less than planning a sweep would
# How many keys of a level cost as much as one tile. A census sweeps only the tiles that it reaches. A count
# sweeps every tile that leads to the goal, and then still needs levels of the winning positions.
KEYS_PER_TILE = {"census": 0.5, "count": 2.0}
SETTING_UP = 8000  # keys that cost as much as setting up a sweep


def memory_needed(index: Index, bitmaps: int) -> int:
    """In bytes: the bitmaps, the sweep's locks and its flag for each tile, and one thread's buffers."""
    return bitmaps * index.bytes + index.bytes // 400 + 2 * _thread_bytes(index.encoding.layout)


def _thread_bytes(layout: Layout) -> int:
    return 16_000 * layout.line_count + 300_000


def fits(index: Index, bitmaps: int, team: Team) -> bool:
    return memory_needed(index, bitmaps) <= team.budget.memory_left


def zeros(size: int, team: Team) -> memoryview:
    memory = Rows(team.budget, 1, 0, size // 8)
    team.budget.activity = "clearing a bitmap"
    team.map(memory.clear, range(0, size, HUGE_PAGE))
    return memoryview(memory)


def closure(
    index: Index, ends: Sequence[int], team: Team, *, backward: bool = False, within: Bitmap | None = None
) -> Bitmap:
    """The `ends` are the starts, or if `backward` the goals, all of one class. It stays `within` a bitmap."""
    bitmap = index.bitmap(ends[0], zeros(index.bytes, team))
    fill(bitmap, ends, team, backward=backward, within=within)
    return bitmap


def fill(
    bitmap: Bitmap, ends: Sequence[int], team: Team, *, backward: bool, within: Bitmap | None = None
) -> None:
    """As `closure`, but in a given empty bitmap. Each position that it finds counts as a node."""
    work = Sweep(bitmap, team.budget, backward, within)
    most_threads = max(1, min(team.size, team.budget.memory_left // _thread_bytes(bitmap.layout)))
    for end in ends:
        work.add(end)
    layers = range(bitmap.tiles.bit_length())
    doing = "sweeping back" if backward else "sweeping"
    passes, before = 0, -1
    while passes > before:  # a few jumps lead to a layer that is done, so repeat until no layer has work
        before = passes
        for done, layer in enumerate(layers if backward else reversed(layers), 1):
            while slabs := work.begin_pass(layer):
                team.budget.activity = f"{doing} through layer {done} of {len(layers)}"
                passes += 1
                rising = passes % 2 == 1  # passes alternate, so the work that one leaves behind is next
                job = partial(work.make_pass, layer, rising)
                team.run([job] * min(most_threads, 1 + slabs // SLABS_PER_THREAD))
    team.budget.nodes += sum(team.map(work.finish, range(work.slab_count), most_threads))


def sweep_pays(question: str, sizes: Sequence[int], jumps: int, encoding: Encoding, team: Team) -> bool:
    """For a "count" or a "census". `sizes` are those of the levels so far, and the game has `jumps` jumps."""
    if len(sizes) < 2 or sizes[-1] < SMALL_LEVEL:
        return False
    index = index_for(encoding)
    cost = SETTING_UP + KEYS_PER_TILE[question] * index.tiles
    return 2 * sum(sizes_to_come(sizes, jumps)) > cost and fits(index, 1 if question == "census" else 2, team)


def sizes_to_come(sizes: Sequence[int], jumps: int) -> list[float]:
    """Guesses the sizes of the next levels, up to the largest.

    Level sizes make a bell curve: their growth falls steadily, and ends about halfway through the game.
    """
    rising = max(1, jumps // 2 - len(sizes) + 2)  # levels until the peak
    growth = log(sizes[-1] / sizes[-2])
    guesses = [float(sizes[-1])]
    for left in reversed(range(rising)):
        guesses.append(guesses[-1] * exp(growth * left / rising))
    return guesses[1:]
