"""The slowest inputs that we know, near the limits on size. Each text is read or refused within a second."""

import random
from contextlib import suppress

import cv2
import numpy as np
import pytest
from screenshots import screenshot

import pegsol

REFUSED = None


def grid(gap, cell, side):
    return "\n".join(gap.join(cell(r, c) for c in range(side)) for r in range(side))


def random_grid(gap, symbols, side):
    rng = random.Random(1)
    return grid(gap, lambda r, c: rng.choice(symbols), side)


# For each input: a function that makes it, and the number of holes that it is read as.
# A grid of 316 by 316 is just within the limit of 100,000 marks in a picture.
TEXTS = {
    "500 by 500 digits between spaces": (lambda: random_grid(" ", "01", 500), REFUSED),
    "500 by 500 digits between commas": (lambda: random_grid(",", "01", 500), REFUSED),
    "316 by 316 symbols between spaces": (lambda: random_grid(" ", "xo+", 316), REFUSED),
    "Three holes, padded to 316 by 316": (
        lambda: grid(",", lambda r, c: "#" if r or c > 2 else "oo."[c], 316),
        3,
    ),
    "500 by 500, mostly blank": (
        lambda: grid("   ", lambda r, c: "x" if c in (0, 499) else " ", 500),
        REFUSED,
    ),
    "Three holes after a million blank lines": (lambda: "\n" * 1_000_000 + "XX_", 3),
    "500 by 500 empty cells between commas": (lambda: ("," * 499 + "\n") * 498 + "X,_,#", REFUSED),
    "33,000 pairs of brackets": (lambda: "[1]," * 33_000, REFUSED),
}


def english_image(megapixels, suffix):
    data = screenshot(3, board="english", photo=suffix == ".jpg").data
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    scale = (megapixels * 1e6 / image[..., 0].size) ** 0.5
    return cv2.imencode(suffix, cv2.resize(image, None, fx=scale, fy=scale))[1].tobytes()


def dots():
    y, x = np.ogrid[:1000, :1000]
    return cv2.imencode(".png", np.uint8(255 * (np.hypot(x % 25 - 12, y % 25 - 12) < 8)))[1].tobytes()


IMAGES = {
    "A PNG screenshot of 3 megapixels": (lambda: english_image(3, ".png"), 33),
    "A JPEG photo of 12 megapixels": (lambda: english_image(12, ".jpg"), 33),
    "A JPEG photo of 49 megapixels": (lambda: english_image(49, ".jpg"), 33),
    "An image of 1,600 dots": (dots, REFUSED),
}


def assert_read_as(measure, name, data, holes):
    def read():
        with suppress(pegsol.PuzzleError):
            return len(pegsol.load(data).holes)
        return REFUSED

    assert measure(name, read, rounds=3, note=lambda found: "Read" if found else "Refused") == holes


@pytest.mark.parametrize("name", TEXTS)
def test_text(measure, benchmark, name):
    make, holes = TEXTS[name]
    assert_read_as(measure, name, make(), holes)
    assert benchmark.disabled or benchmark.stats.stats.min < 1


@pytest.mark.parametrize("name", IMAGES)
def test_image(measure, name):
    make, holes = IMAGES[name]
    assert_read_as(measure, name, make(), holes)
