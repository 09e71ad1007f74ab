"""The readers raise nothing but PuzzleError, and refuse what is too large."""

import random
from contextlib import suppress

import pytest
from samples import DATA

import pegsol

SAMPLES = [path.read_text() for path in sorted((DATA / "boards").iterdir()) if path.name != "expected.json"]


def test_damaged_samples_are_read_or_refused():
    rng, read = random.Random(0), 0
    for _ in range(3000):
        text = rng.choice(SAMPLES)
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(text) + 1), rng.choice(SAMPLES)
            piece = other[(first := rng.randrange(len(other))) : first + rng.choice([0, 1, 2, 20])]
            text = text[:at] + piece + text[at + rng.choice([0, 1, 10]) :]
        with suppress(pegsol.PuzzleError):
            read += bool(pegsol.load(text).pegs)
    assert 200 < read < 2700


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"o" * (2 << 20), "too large"),
        (b"o" * 100_000 + b"\no" * 100_000, "too large"),
        (b"[" * 100_000, "no array of cells"),
        (b"(define " + b"(" * 100_000, "brackets do not match"),
        (b'{"board": ' + b"[" * 100_000, "nests too deeply"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "damaged"),
        (random.Random(0).randbytes(2000), "not text"),
        (b"", "no holes"),
    ],
    ids=range(8),
)
def test_refusals(tmp_path, data, cause):
    (tmp_path / "board").write_bytes(data)
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(tmp_path / "board")
