"""Boards from images, all of them generated."""

import io
import struct
import subprocess
import sys
import tracemalloc
from collections import Counter

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageFont
from screenshots import KINDS, disc, outcome, screenshot

import pegsol
from pegsol.reading.files import MAX_IMAGE_BYTES, is_image
from pegsol.reading.images import decode, read_image, read_pixels

PLAIN = {
    "board": "english",
    "start": False,
    "pitch": 40,
    "stretch": 1,
    "ground": np.array([200.0, 215, 225]),
    "texture": "flat",
    "cells": "none",
    "peg": "disc",
    "hole": "disc",
    "peg_colour": np.array([30.0, 30, 190]),
    "hole_colour": np.array([160.0, 170, 180]),
    "peg_size": 0.38,
    "hole_size": 0.25,
    "shadow": False,
    "highlight": False,
    "photo": False,
    "format": ".png",
}
FORMATS = [("PNG", {}), ("JPEG", {}), ("WEBP", {}), ("WEBP", {"lossless": True}), ("GIF", {}), ("BMP", {})]
FORMATS += [("HEIF", {"enc_params": {"preset": "ultrafast"}}), ("AVIF", {"speed": 10})]

pillow_heif.register_heif_opener()


def plain(**changes):
    return screenshot(1, **PLAIN | changes)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()


def opened(shot):
    return Image.open(io.BytesIO(shot.data))


def drawn(rows, paints):
    """A disc for each symbol that has a paint."""
    image = np.full((40 * len(rows) + 40, 40 * len(rows[0]) + 40, 3), 235, np.uint8)
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            if symbol in paints:
                disc(image, (40 * c + 40, 40 * r + 40), 14, paints[symbol])
    return saved(image)


def assert_placed(sighting, centres, within=3):
    assert set(sighting.picture.holes) == set(centres)
    for (row, column), centre in centres.items():
        x, y, w = np.reshape(sighting.homography, (3, 3)) @ (column, row, 1)
        assert (x / w, y / w) == pytest.approx(tuple(centre), abs=within)


@pytest.mark.parametrize(
    "changes",
    [
        {"board": "triangle:5", "stretch": 1.2, "hole": "ring"},
        {"board": "sparse", "peg": "gloss", "texture": "gradient", "peg_size": 0.48},
        {"board": "french", "photo": True, "texture": "wood", "shadow": True, "format": ".jpg"},
        {"board": "hexagon:4", "cells": "links", "start": True, "highlight": True},
        {"peg": "square", "cells": "lines", "hole": "none"},
        {"peg": "marbles", "hole": "pit", "cells": "plate"},
    ],
    ids=lambda changes: "-".join(map(str, changes.values())),
)
def test_a_board_is_read_and_placed(changes):
    shot = plain(**changes)
    sighting = read_image(shot.data)
    assert (sighting.picture.pegs, sighting.picture.lattice or "square") == (shot.pegs, shot.lattice)
    assert sighting.size == opened(shot).size
    assert_placed(sighting, shot.centres)


@pytest.mark.parametrize("kind", KINDS)
def test_each_hard_kind_is_read(kind):
    assert outcome(plain(**KINDS[kind], board="french", hole_size=0.3)) == "right, at once"


def test_filler_around_an_unknown_board_is_asked_about():
    assert outcome(plain(**KINDS["table"], board="irregular")) == "right, after asking"


def test_a_rectangle_of_marbles_keeps_its_empty_corners():
    pegs = set(np.ndindex(6, 6)) - {(0, 0), (0, 5), (5, 0), (5, 5), (2, 3)}
    assert outcome(plain(board="rectangle:6x6", peg="marbles", pegs=pegs)) == "right, at once"


@pytest.mark.parametrize(
    "changes",
    [
        {"pegs": pegsol.load("english").holes, "paints": {(3, 3): np.full(3, 240.0)}},
        {"pegs": [(3, 3)], "peg": "disc", "peg_size": 0.2, "peg_colour": np.array([45.0, 70, 90])},
    ],
    ids=["a full board with a white marble", "an empty board with a stain"],
)
def test_a_start_is_not_assumed_in_silence(changes):
    sighting = read_image(plain(**KINDS["dark-marbles"] | changes).data)
    assert {(3, 3)} in [each.cells for each in sighting.drafts]
    assert any("read as a start with d4 empty" in draft.why for draft in sighting.drafts)


@pytest.mark.parametrize("kind", ["marbles", "dark-marbles"])
@pytest.mark.parametrize("board", ["english", "french"])
def test_a_rough_photo_is_read(kind, board):
    assert outcome(plain(**KINDS[kind], board=board, rough=True, pitch=60)).startswith("right")


def test_a_white_marble_in_a_rough_photo_is_a_doubtful_peg():
    full = {"pegs": pegsol.load("english").holes, "paints": {(3, 3): np.full(3, 240.0)}}
    sighting = read_image(plain(**KINDS["dark-marbles"], **full, rough=True, pitch=60).data)
    assert (len(sighting.picture.pegs), {(3, 3)} in [each.cells for each in sighting.drafts]) == (33, True)


def test_an_empty_board_in_a_rough_photo_is_no_start():
    picture, drafts = read_image(plain(**KINDS["marbles"], pegs=[], rough=True, pitch=60).data)[:2]
    assert len(picture.pegs) != 32
    assert drafts


def test_random_looks_are_read():
    outcomes = Counter(outcome(screenshot(seed)) for seed in range(3))
    assert outcomes["right, at once"] + outcomes["right, after asking"] == 3


@pytest.mark.parametrize(("kind", "options"), FORMATS)
def test_each_format_is_known_by_its_bytes(tmp_path, kind, options):
    shot = plain()
    (tmp_path / "board.txt").write_bytes(saved(opened(shot), kind, **options))
    assert pegsol.load(tmp_path / "board.txt").pegs == shot.pegs


def test_text_is_not_taken_for_an_image(tmp_path):
    assert not any(map(is_image, [b"", b"BMBMBM\nBMMBMB\nBMBMBM\n", b"GIF89a board\noo.\n", b"RIFF"]))
    (tmp_path / "board.png").write_text("oo.")
    assert len(pegsol.load(tmp_path / "board.png").holes) == 3


@pytest.mark.parametrize(("kind", "options"), [each for each in FORMATS if each[0] not in ("GIF", "BMP")])
def test_exif_orientation_is_honoured_even_with_transparency(kind, options):
    shot, exif = plain(), Image.Exif()
    exif[0x0112] = 6
    image = opened(shot).rotate(90, expand=True)
    if kind != "JPEG":
        image.putalpha(250)
    sighting = read_image(saved(image, kind, exif=exif.tobytes(), **options))
    assert (sighting.picture.pegs, sighting.size) == (shot.pegs, opened(shot).size)
    assert_placed(sighting, shot.centres)


def test_a_phones_fifty_megapixels_are_read_and_placed():
    shot, exif, photo = plain(), Image.Exif(), Image.new("L", (6144, 8192), 200)
    exif[0x0112] = 3
    board = opened(shot).convert("L").rotate(180)
    board = board.resize((9 * board.width, 9 * board.height), Image.Resampling.NEAREST)
    photo.paste(board, (photo.width - board.width, photo.height - board.height))
    sighting = read_image(saved(photo, "JPEG", exif=exif))
    assert (sighting.picture.pegs, sighting.size) == (shot.pegs, photo.size)
    assert_placed(sighting, {hole: 9 * centre for hole, centre in shot.centres.items()}, within=27)


def test_a_large_image_is_shrunk_before_it_is_converted():
    exif = Image.Exif()
    exif[0x0112] = 6
    image, size = decode(saved(np.full((60, 9000), 100 * 257, np.uint16), exif=exif))
    assert (image.shape, size) == ((3000, 20, 4), (60, 9000))
    assert (image == (100, 100, 100, 255)).all()


def test_a_small_board_on_a_large_screen_is_found():
    shot, screen = plain(pitch=24), Image.new("RGB", (2560, 1440), "white")
    screen.paste(opened(shot), (900, 500))
    assert pegsol.load(saved(screen, "BMP")).pegs == shot.pegs


def test_a_transparent_background_is_white():
    image = np.zeros((160, 160, 4), np.uint8)
    for r, c in np.ndindex(3, 3):
        disc(image, (40 * c + 40, 40 * r + 40), 14, (0, 0, 0, 255 if c else 60))
    assert pegsol.load(saved(image)).to_dict()["board"] == [".oo"] * 3


def test_a_white_drawing_gets_a_black_backdrop():
    image = np.zeros((160, 160, 4), np.uint8)
    for r, c in np.ndindex(3, 3):
        disc(image, (40 * c + 40, 40 * r + 40), 14, (255, 255, 255, 255 if c else 60))
    image[..., :3] = 255
    sighting = read_pixels(image.tobytes(), 160, 160, (160, 160))
    assert sighting == read_image(saved(image))
    assert sighting.picture.pegs == {(r, c) for r in range(3) for c in (1, 2)}


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_shrunk_pixels_are_placed_in_the_full_image(kind):
    shot = plain()
    image = opened(shot).convert("RGBA")
    full_size = 10 * image.width, 10 * image.height
    sighting = read_pixels(kind(image.tobytes()), *image.size, full_size)
    assert (sighting.picture.pegs, sighting.size) == (shot.pegs, full_size)
    assert_placed(sighting, {hole: 10 * centre for hole, centre in shot.centres.items()}, within=30)


@pytest.mark.parametrize(
    ("count", "width", "height", "fault"),
    [
        (0, 0, 0, "1 to 3,000 pixels"),
        (4 * 3001, 3001, 1, "1 to 3,000 pixels"),
        (12, 2, 2, "take 16 bytes, not 12"),
        (400, 10, 10, "no board"),
    ],
)
def test_bad_pixels_are_refused(count, width, height, fault):
    with pytest.raises(pegsol.PuzzleError, match=fault):
        read_pixels(bytes(count), width, height, (width, height))


def test_pixels_are_read_with_numpy_alone():
    shot = plain()
    image = opened(shot).convert("RGBA")
    code = f"""
import sys
sys.modules.update(PIL=None, pillow_heif=None, cv2=None, scipy=None)
from pegsol.reading.images import read_pixels
print(sorted(read_pixels(sys.stdin.buffer.read(), *{image.size}, {image.size}).picture.pegs))
"""
    output = subprocess.check_output([sys.executable, "-c", code], input=image.tobytes())
    assert output.decode().strip() == str(sorted(shot.pegs))


def test_the_largest_pixels_are_read_in_little_memory():
    rgba = bytes([90, 90, 90, 128]) * 3000 * 3000  # with no board, the reader takes a second, closer look
    tracemalloc.start()
    try:
        with pytest.raises(pegsol.PuzzleError, match="no board"):
            read_pixels(rgba, 3000, 3000, (3000, 3000))
        assert tracemalloc.get_traced_memory()[1] < 200 << 20
    finally:
        tracemalloc.stop()


def test_the_note_offers_the_swapped_reading(cli):
    shot = plain(board="triangle:5")
    code, output, errors = cli("show", "-", stdin=shot.data)
    assert (code, errors) == (0, "")
    rows, _, lattice = output.partition("give it as ")[2].splitlines()[0].partition(" with --lattice ")
    swapped = pegsol.load(rows, lattice=lattice)
    assert (swapped.pegs, swapped.lattice) == (set(shot.centres) - shot.pegs, "triangular")


def test_an_odd_hole_is_asked_about_by_name():
    data = drawn(["oo..", "o?.o", "oo.o", ".ooo"], {"o": (0, 0, 200), ".": (190,) * 3, "?": (0, 200, 0)})
    assert [each.cells for each in read_image(data).drafts] == [{(1, 1)}]
    with pytest.raises(pegsol.AmbiguousPuzzle, match=r"oo\.\./o\.\.o/oo\.o/\.ooo .*b2 is read as a peg"):
        pegsol.load(data)


def test_two_kinds_that_both_look_like_pegs_are_asked_about():
    data = drawn(["oo..", "o..o", "oo.o", ".o.."], {"o": (200, 0, 0), ".": (0, 0, 200)})
    with pytest.raises(pegsol.AmbiguousPuzzle, match="which holes have the pegs"):
        pegsol.load(data)
    assert len(pegsol.load(data, vacancy="a1").pegs) == 15  # the holes are clear


def test_holes_that_are_not_drawn_are_asked_about():
    rows = ["##ooo##", "##o.o##", "ooo.ooo", "oo...oo", "o..oooo", "##o.o##", "##oo.##"]
    with pytest.raises(pegsol.AmbiguousPuzzle, match="the board is read as having d2") as question:
        pegsol.load(drawn(rows, {"o": (0, 0, 200)}))
    assert question.value.readings[0].to_dict()["board"] == rows


def test_a_goal_may_be_an_image():
    paints = {"o": (0, 0, 200), ".": (190,) * 3}
    assert pegsol.load("oooo/o.oo/oooo", goal=drawn(["....", ".o..", "...."], paints)).goal.holes == {(1, 1)}


def page_of_text():
    image = np.full((400, 500), 255, np.uint8)
    for y in range(20, 400, 22):
        cv2.putText(
            image, "Good books do look so cool, and 1080 of those boost a mood"[y % 9 :], (5, y), 0, 0.6, 0
        )
    return image


@pytest.mark.parametrize(
    "image",
    [
        np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8),
        cv2.resize(np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8), (300, 300)),
        page_of_text(),
        np.zeros((1, 1), np.uint8),
        np.zeros((2, 9000), np.uint8),
    ],
    ids=["noise", "blotches", "text", "one pixel", "a strip"],
)
def test_an_image_with_no_board_is_refused(image):
    with pytest.raises(pegsol.PuzzleError, match=r"no board was found.* quicker to enter by hand"):
        read_image(saved(image))


@pytest.mark.parametrize("seed", range(3))
def test_a_home_screen_of_icons_is_no_board(seed):
    rng, screen = np.random.default_rng(seed), Image.new("RGB", (750, 1500), (60, 90, 140))
    draw = ImageDraw.Draw(screen)
    for row, column in np.ndindex(5, 4):
        x, y, (paper, ink) = (
            105 + 180 * column,
            180 + 190 * row,
            map(tuple, rng.integers(0, 256, (2, 3)).tolist()),
        )
        draw.rounded_rectangle((x - 60, y - 60, x + 60, y + 60), 26, paper)
        draw.text((x, y), rng.choice([*"ABGMW@&%?f+"]), ink, ImageFont.load_default(70), "mm", stroke_width=2)
    with pytest.raises(pegsol.PuzzleError, match="grid of icons"):
        read_image(saved(np.array(screen)))


@pytest.mark.parametrize(("kind", "options"), FORMATS)
def test_a_damaged_image_is_refused_in_silence(capfd, kind, options):
    data = saved(opened(plain()), kind, **options)
    for length in (19, len(data) // 2):
        with pytest.raises(pegsol.PuzzleError, match="damaged"):
            read_image(data[:length])
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("kind", "options"), FORMATS)
def test_too_many_pixels_are_refused_before_they_are_decoded(monkeypatch, kind, options):
    data = saved(np.zeros((80, 90), np.uint8), kind, **options)
    monkeypatch.setattr("pegsol.reading.images.MAX_PIXELS", 7000)
    monkeypatch.setattr(Image.core, "new", None)
    with pytest.raises(pegsol.PuzzleError, match="too large: the limit is 7,000 pixels"):
        read_image(data)


@pytest.mark.parametrize("side", [8000, 10_000, 60_000])
def test_a_huge_image_is_refused_with_no_warning_from_pillow(side):
    with pytest.raises(pegsol.PuzzleError, match="too large"):
        read_image(b"BM" + bytes(12) + struct.pack("<IiiHH", 40, side, side, 1, 24) + bytes(24))


def test_sixteen_bits_of_grey():
    shot = plain()
    assert pegsol.load(saved(np.asarray(opened(shot).convert("L"), np.uint16) * 257)).pegs == shot.pegs


def test_an_image_has_a_limit_of_its_own_on_bytes(tmp_path):
    shot, path = plain(), tmp_path / "shot.png"
    path.write_bytes(shot.data + bytes(2 << 20))
    assert pegsol.load(path).pegs == shot.pegs
    path.write_bytes(shot.data + bytes(MAX_IMAGE_BYTES))
    with pytest.raises(pegsol.PuzzleError, match="the limit is 41,943,040 bytes"):
        pegsol.load(path)


def test_a_missing_image_is_named_as_a_file(cli):
    assert "cannot read p.png" in cli("solve", "p.png")[2]


@pytest.mark.parametrize("module", ["PIL", "pillow_heif"])
def test_without_a_decoder_the_extra_is_named(module):
    code = (
        f"import sys; sys.modules['{module}'] = None; from pegsol.cli.main import main; main(['show', '-'])"
    )
    done = subprocess.run([sys.executable, "-c", code], input=plain().data, capture_output=True)
    assert b'pip install "pegsol[image]"' in done.stderr


def test_text_is_read_without_pillow(tmp_path):
    (tmp_path / "board").write_text("oo.")
    code = "import pathlib, sys, pegsol; pegsol.load(pathlib.Path('board')); print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "False\n"


def test_an_image_does_not_settle_the_lattice():
    assert pegsol.load(plain().data)._origin.lattice_is_default
    assert not pegsol.load(plain().data, lattice="square")._origin.lattice_is_default
