"""Fuzzes the readers. Needs `pip install atheris`:

python tests/fuzz.py "$(mktemp -d)" tests/data/boards -max_total_time=600 -timeout=5
"""

import io
import sys
import warnings
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pegsol.reading", "pegsol.model"]):
    import pegsol
    import pegsol.questions.verify
    import pegsol.reading.text
    from pegsol.reading.batches import entries
    from pegsol.reading.files import read_stream
    from pegsol.reading.moves import read_moves

READERS = [
    pegsol.load,
    lambda text: pegsol.load(text[3:], legend=text[:3]),
    lambda text: pegsol.load(text.split("\n"), lattice="triangular", vacancy="a1"),
    lambda text: pegsol.load("english", goal=text),
    lambda text: pegsol.load("english", vacancy=text),
    lambda text: read_moves(pegsol.load("english"), text),
    pegsol.verify,
]


def read(data):
    list(entries(io.BufferedReader(io.BytesIO(data))))
    for reader in READERS:
        with suppress(pegsol.PuzzleError):
            reader(read_stream(io.BytesIO(data), "the input"))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
