"""Fills a bitmap with every position that some starts lead to, or that leads to some goals.

It also says when that is cheaper than going on. No clock is used, so a puzzle always gets one answer.
An `Index` chooses which holes index the bitmap, and in what order. `_core/bitmap.pyx` explains the index.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial, reduce
from math import exp, log
from operator import xor

from pegsol._core import Bitmap, Layout, Rows, Sweep
from pegsol.runtime.team import Team
from pegsol.search.encoding import Encoding

TILE_BITS, TILE_BYTES = 9, 64  # a tile has 2 ** 9 positions

HUGE_PAGE = 2 << 20  # bytes that `Rows.clear` zeroes in one call
SLABS_PER_THREAD = 4  # for fewer slabs, waking a thread costs as much as it gains
SMALL_LEVEL = 500  # keys. Smaller levels cost less than planning a sweep would
# How many keys of a level cost as much as one tile. A census sweeps only the tiles that it reaches. A count
# sweeps every tile that leads to the goal, and then still needs levels of the winning positions.
KEYS_PER_TILE = {"census": 0.5, "count": 2.0}
SETTING_UP = 8000  # keys that cost as much as setting up a sweep


class Index:
    """Each *free* hole gives one bit of a position's index, and the class then decides the *fixed* holes.

    Holes are masks here. They are made free in the given `order`, unless the earlier ones decide them.
    """

    def __init__(self, encoding: Encoding, order: Sequence[int]) -> None:
        self.encoding = encoding
        self.basis = echelon(_lines(encoding), order)  # for each free hole, the holes that flip with it
        self.free = list(self.basis)
        self.tiles = 1 << max(0, len(self.free) - TILE_BITS)
        self.bytes = self.tiles * TILE_BYTES

    def bitmap(self, member: int, memory: memoryview) -> Bitmap:
        """A bitmap in `memory`, for the class of the position `member`."""
        origin = reduce(xor, (change for hole, change in self.basis.items() if member & hole), member)
        return Bitmap(self.encoding.layout, self.free, list(self.basis.values()), origin, memory)

    def colourings(self) -> list[int]:
        """A set of holes for each fixed hole. The parities of the pegs in these sets give the class."""
        fixed = [hole for hole in self.encoding.mask.values() if hole not in self.basis]
        return [hole + sum(free for free in self.free if self.basis[free] & hole) for hole in fixed]


def echelon(rows: Iterable[int], order: Iterable[int]) -> dict[int, int]:
    """Gauss-Jordan elimination over GF(2). Maps each pivot bit to the sum of rows that has no other pivot."""
    rest = list(rows)
    found: dict[int, int] = {}
    for bit in order:
        if chosen := next((row for row in rest if row & bit), 0):
            rest = [row ^ chosen if row & bit else row for row in rest]
            found = {lead: row ^ chosen if row & bit else row for lead, row in found.items()} | {bit: chosen}
    return found


def _lines(encoding: Encoding) -> list[int]:
    masks = list(encoding.mask.values())
    return [masks[a] | masks[b] | masks[c] for a, b, c in encoding.board.lines]


@lru_cache(maxsize=64)
def index_for(encoding: Encoding) -> Index:
    """The index that makes a sweep quick.

    The fixed holes and the first nine free holes vary within a tile. A jump that takes both its pegs from
    such holes leads to a layer that is already done, so we choose holes that are not neighbours. We also
    prefer holes on few lines, since a jump through one costs a tile more work than other jumps do.
    """
    masks, lines = list(encoding.mask.values()), _lines(encoding)
    neighbours = dict(zip(masks, encoding.board.adjacent, strict=True))
    by_lines = sorted(masks, key=lambda hole: sum(1 for line in lines if line & hole))
    apart: list[int] = []
    for hole in by_lines:
        if not any(masks[i] in apart for i in neighbours[hole]):
            apart.append(hole)
    free = list(echelon(lines, reversed(dict.fromkeys(apart + by_lines))))[::-1]
    return Index(encoding, free[:TILE_BITS] + sorted(free[TILE_BITS:], key=masks.index))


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
