"""Generated screenshots and photos of made-up games, each with the board that it shows.

`python tests/screenshots.py FIRST COUNT [KIND]` reads those of COUNT seeds, and prints how many are right.
KIND is a key of KINDS.
"""

import colorsys
import random
import sys
from collections import Counter
from typing import NamedTuple

import cv2
import numpy as np

import pegsol
from pegsol.reading.images import read_image

BOARDS = ["english", "english", "french", "wiegleb", "asymmetric", "diamond:7", "diamond:9", "rectangle:6x6"]
BOARDS += ["triangle:5", "triangle:5", "triangle:6", "triangle:7", "hexagon:4", "irregular", "sparse"]
WORDS = ["Undo", "Score 1080", "New game", "Options", "00:06", "Moves: 8", "Solo", "Good", "Help", "Books"]

# Looks that are hard in one way each, as keywords for `screenshot`.
_PHOTO = {"photo": True, "format": ".jpg", "cells": "plate", "texture": "wood", "highlight": False}
_PHOTO |= {"stretch": 1, "ground": np.array([95.0, 150, 195]), "peg": "glass", "hole": "bowl"}
KINDS = {
    "table": {"cells": "table", "hole": "tile", "peg": "disc", "photo": False},
    "tiles": {"cells": "table", "hole": "disc", "peg": "outlined", "photo": False},
    "colours": {"peg": "pastel", "hole": "disc", "photo": False},
    "numbered": {"cells": "none", "hole": "numbered", "peg": "disc", "photo": False},
    "numbered-pegs": {"cells": "none", "hole": "numbered", "peg": "numbered", "photo": False},
    "marbles": _PHOTO | {"peg_colour": None},
    "dark-marbles": _PHOTO | {"peg_colour": np.array([35.0, 38, 45])},
}


class Shot(NamedTuple):
    data: bytes
    centres: dict  # each hole's, in pixels
    pegs: frozenset
    lattice: str
    style: dict


def screenshot(seed, **wanted):
    """Keywords fix parts of the style, which is otherwise random."""
    rng = random.Random(seed)
    style = random_style(rng) | wanted
    holes, lattice = random_board(rng, style["board"])
    if style["cells"] == "table" and lattice != "square":
        holes, lattice = random_board(rng, "french")
    count = 1 if style["start"] else rng.randint(2, len(holes) - 2)
    if style["hole"] == "none":  # then nothing shows a hole at the rim
        holes, lattice, count = pegsol.load("english").holes, "square", rng.randint(1, 3)
        pegs = frozenset(holes) - set(rng.sample([(r, c) for r in (2, 3, 4) for c in (2, 3, 4)], count))
    else:
        pegs = frozenset(holes) - set(rng.sample(holes, count))
    pegs = frozenset(style.get("pegs", pegs))

    pitch, slant = style["pitch"], lattice == "triangular"
    steps = pitch, pitch * style["stretch"] * (0.866 if slant else 1)
    places = np.array([(c - slant * r / 2, r) for r, c in holes]) * steps
    margins = [pitch * rng.uniform(0.8, 1.5) + rng.choice([0, 70, 200]) for _ in range(4)]
    places += margins[:2] - places.min(axis=0)
    width, height = (places.max(axis=0) + margins[2:]).astype(int)
    image = backdrop(rng, style, width, height)
    draw_controls(rng, image, places.min(axis=0) - 0.8 * pitch, places.max(axis=0) + 0.8 * pitch)
    draw_board(rng, image, style, dict(zip(holes, places, strict=True)), pegs, None if slant else steps)
    if style.get("rough"):  # no two holes look alike
        grain = cv2.resize(
            np.random.default_rng(seed).normal(0, 14, (height // 4, width // 4)), (width, height)
        )
        image = (image + grain[..., None]).clip(0, 255).astype(np.uint8)
    if style["photo"]:
        image, places = photographed(rng, image, places)
    quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 92)] if style["format"] == ".jpg" else []
    data = cv2.imencode(style["format"], image, quality)[1].tobytes()
    return Shot(data, dict(zip(holes, places, strict=True)), pegs, lattice, style)


def random_style(rng):
    ground = colour(rng, (0, 0.55), rng.choice([(0.05, 0.3), (0.45, 0.8), (0.8, 1)]))
    peg = ground
    while np.linalg.norm(peg - ground) < 90:
        peg = colour(rng, rng.choice([(0.5, 1), (0.5, 1), (0, 0.1)]), (0.1, 1))
    hollow = peg
    while np.linalg.norm(peg - hollow) < 60:
        shade = rng.choice([0, 0, 255]) if 60 < ground.mean() < 200 else 255 * (ground.mean() <= 60)
        hollow = ground + (shade - ground) * rng.uniform(0.12, 0.5)
    size = rng.uniform(0.27, 0.48)
    return {
        "board": rng.choice(BOARDS),
        "start": rng.random() < 0.3,
        "pitch": rng.uniform(26, 85),
        "stretch": rng.choice([1, 1, 1, rng.uniform(1, 1.35)]),
        "ground": ground,
        "texture": rng.choice(["flat", "flat", "gradient", "wood"]),
        "cells": rng.choice(["none", "none", "none", "lines", "tiles", "links", "plate"]),
        "peg": rng.choice(["disc", "disc", "gloss", "gloss", "outlined", "square", "marbles"]),
        "hole": rng.choice(["disc"] * 6 + ["ring"] * 3 + ["pit"] * 3 + ["drilled"] * 2 + ["socket", "none"]),
        "peg_colour": peg,
        "hole_colour": hollow,
        "peg_size": size,
        "hole_size": size * rng.choice([1, rng.uniform(0.4, 1)]),
        "shadow": rng.random() < 0.3,
        "highlight": rng.random() < 0.2,
        "photo": rng.random() < 0.25,
        "format": rng.choice([".png", ".jpg"]),
    }


def colour(rng, saturation=(0, 1), value=(0, 1)):
    return 255 * np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value)))


def random_board(rng, name):
    if name not in ("irregular", "sparse"):
        puzzle = pegsol.load(name)
        return list(puzzle.holes), puzzle.lattice
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * (name == "sparse")
    holes, count = {(0, 0), (0, 1), (1, 0)}, rng.randint(16, 40)
    while len(holes) < count:
        (r, c), (dr, dc) = rng.choice(sorted(holes)), rng.choice(steps)
        if max(abs(r + 2 * dr), abs(c + 2 * dc)) <= 5:
            holes |= {(r + dr, c + dc), (r + 2 * dr, c + 2 * dc)}
    top, left = map(min, zip(*holes, strict=True))
    return sorted((r - top, c - left) for r, c in holes), "square"


def backdrop(rng, style, width, height):
    noise = np.random.default_rng(rng.getrandbits(32))
    shape, depth = {"flat": ((1, 1), 0), "gradient": ((2, 2), 18), "wood": ((height // 4, 6), 8)}[
        style["texture"]
    ]
    shades = cv2.resize(noise.normal(0, depth, shape), (width, height))
    return (style["ground"] + shades[..., None]).clip(0, 255).astype(np.uint8)


def draw_controls(rng, image, low, high):
    """Rows of buttons and words, in the margins that have room for them."""
    height, width = image.shape[:2]
    margins = [(0, 0, width, low[1]), (0, high[1], width, height)]
    margins += [(0, low[1], low[0], high[1]), (high[0], low[1], width, high[1])]
    for left, top, right, bottom in margins:
        if min(right - left, bottom - top) < 50:
            continue
        panel = image[int(top) : int(bottom), int(left) : int(right)]
        if rng.random() < 0.5:
            panel[:] = colour(rng)
        for y in range(28, len(panel) - 20, rng.randint(45, 90)):
            kind, paint, size = rng.choice(["words", "round", "boxes"]), colour(rng), rng.randint(10, 20)
            gap = rng.randint(45, 70) if kind == "round" else rng.randint(110, 160)
            for x in range(rng.randint(25, 60), panel.shape[1] - 20, gap)[: rng.randint(1, 4)]:
                if kind == "round":
                    disc(panel, (x, y), size, paint)
                elif kind == "boxes":
                    cv2.rectangle(panel, (x - 12, y - size), (x + 80, y + size), paint, -1)
                text = rng.choice("?<>+i" if kind == "round" else WORDS)
                cv2.putText(panel, text, (x - 5, y + 5), 0, size / 28, 255 - paint, 1, cv2.LINE_AA)


def draw_board(rng, image, style, centres, pegs, cell):
    pitch, ground = style["pitch"], style["ground"]
    ink = ground + (255 * (ground.mean() < 128) - ground) * rng.uniform(0.3, 0.9)
    if style["cells"] == "plate":
        hull = cv2.convexHull(np.array(list(centres.values()), np.int32))
        cv2.polylines(image, [hull], True, ground * 0.9 + ink * 0.1, int(1.3 * pitch), cv2.LINE_AA)
        cv2.fillPoly(image, [hull], ground * 0.9 + ink * 0.1)
    if style["cells"] == "table":  # every cell is drawn, and those that are no hole have another shade
        first = next(iter(centres))
        shade = ground + (ink - ground) * rng.uniform(0.25, 0.6)
        for hole in np.ndindex(*np.max(list(centres), axis=0) + 1):
            at = centres[first] + np.subtract(hole, first)[::-1] * cell
            is_shaded = hole not in centres or style["hole"] != "tile"
            box(image, at, np.array(cell) / 2, shade if is_shaded else ground)
            box(image, at, np.array(cell) / 2, ink, 1)
    for (r, c), at in centres.items():
        if style["cells"] == "lines" and cell:
            box(image, at, np.array(cell) / 2, ink, 1)
        elif style["cells"] == "tiles" and cell:
            box(image, at, np.array(cell) * 0.46, ground * 0.8 + ink * 0.2)
        elif style["cells"] == "links":
            for other in centres.keys() & [(r, c + 1), (r + 1, c), (r + 1, c + (not cell))]:
                cv2.line(image, at.astype(int), centres[other].astype(int), ink, 1, cv2.LINE_AA)
    for number, (hole, at) in enumerate(centres.items(), 1):
        draw_hole(image, at, style, ink)
        if style["hole"] == "numbered":
            paint = style["peg_colour" if hole in pegs and style["peg"] == "numbered" else "hole_colour"]
            draw_numbered_square(image, at, pitch, paint, number)
    paints = peg_paints(rng, style)
    for hole in sorted(pegs):
        at = centres[hole]
        if style.get("rough"):  # a marble is seen beside its hole
            at = at + [rng.gauss(0, 0.04 * pitch) for _ in at]
        draw_peg(image, at, style, style.get("paints", {}).get(hole, next(paints)))
    if style["highlight"]:
        disc(
            image,
            centres[rng.choice(sorted(pegs))],
            style["peg_size"] * pitch,
            colour(rng, (1, 1), (1, 1)),
            3,
        )


def peg_paints(rng, style):
    if style["peg"] == "pastel":  # a few colours, one of them close to the board's
        near = style["ground"] + np.where(style["ground"] > 128, -1, 1) * rng.sample([5, 15, 40], 3)
        palette = [style["peg_colour"], near, *(colour(rng, (0.4, 1), (0.5, 1)) for _ in range(3))]
        while True:
            yield rng.choice(palette)
    while style["peg"] == "marbles":
        yield colour(rng, (0.6, 1), (0.6, 1))
    while style["peg_colour"] is None:
        yield colour(rng, (0.1, 0.9), (0.15, 0.9))
    while True:
        yield style["peg_colour"]


def draw_numbered_square(image, at, pitch, paint, number):
    box(image, at, np.full(2, 0.41 * pitch), paint)
    size = np.array(cv2.getTextSize(str(number), 0, pitch / 75, 1)[0])
    corner, ink = (at + size * (-0.5, 0.5)).astype(int), np.full(3, 255.0 * (paint.mean() < 128))
    cv2.putText(image, str(number), corner, 0, pitch / 75, ink, 1 + (pitch > 50), cv2.LINE_AA)


def draw_hole(image, at, style, ink):
    radius, paint = style["hole_size"] * style["pitch"], style["hole_colour"]
    if style["hole"] == "ring":
        disc(image, at, radius - 1, ink, 2)
    elif style["hole"] == "pit":
        disc(image, at, radius, paint * 0.6)
        disc(image, at + 0.1 * radius, 0.82 * radius, paint)
    elif style["hole"] == "bowl":  # dark, and a little lighter on the side that faces the lamp
        for share in np.linspace(0, 0.7, 8):
            shade = style["ground"] * (0.2 + 0.15 * share)
            disc(image, at + 0.4 * share * radius, 0.9 * radius * (1 - share), shade)
    elif style["hole"] == "drilled":
        disc(
            image,
            at,
            0.45 * style["peg_size"] * style["pitch"],
            style["ground"] * 0.15 + 40 * (ink.mean() > style["ground"].mean()),
        )
    elif style["hole"] == "socket":
        disc(image, at, min(0.48, 1.3 * style["peg_size"]) * style["pitch"], paint)
    elif style["hole"] == "disc":
        disc(image, at, radius, paint)


def draw_peg(image, at, style, paint):
    radius = style["peg_size"] * style["pitch"]
    if style["peg"] == "numbered":
        return
    if style["peg"] == "square":
        box(image, at, np.full(2, 0.85 * radius), paint)
        return
    if style["shadow"]:
        disc(image, at + 0.14 * radius, radius, style["ground"] * 0.55)
    if style["peg"] in ("gloss", "marbles"):
        for share in np.linspace(0, 0.9, 10):
            shade = paint * (0.7 + share / 3)
            disc(image, at - 0.35 * share * radius, radius * (1 - share), shade + (255 - shade) * share**3)
    elif style["peg"] == "glass":  # with a small glint, whose place changes across the board
        for share in np.linspace(0, 0.8, 6):
            disc(image, at - 0.2 * share * radius, radius * (1 - share), paint * (0.75 + 0.3 * share))
        disc(image, at - radius * (0.1 + 0.3 * at / image.shape[1::-1]), 0.15 * radius, (245, 245, 245))
    else:
        disc(image, at, radius, paint)
    if style["peg"] == "outlined":
        disc(image, at, radius - 1, paint * 0.3, 2)


def disc(image, at, radius, paint, thickness=-1):
    cv2.circle(image, (int(at[0] * 16), int(at[1] * 16)), int(radius * 16), paint, thickness, cv2.LINE_AA, 4)


def box(image, at, half, paint, thickness=-1):
    cv2.rectangle(image, np.rint(at - half).astype(int), np.rint(at + half).astype(int), paint, thickness)


def photographed(rng, image, places):
    """Tilted, turned, unevenly lit, blurred and grainy."""
    size = np.array(image.shape[1::-1])
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    tilt, angle = rng.uniform(0, 0.13), rng.uniform(-0.2, 0.2)
    moved = corners * [(1 - tilt, 1 - tilt), (1 - tilt, 1 - tilt), (1 + tilt, 1 - tilt), (1 + tilt, 1 - tilt)]
    moved = moved @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    moved -= moved.min(axis=0)
    warp = cv2.getPerspectiveTransform(np.float32(corners + size / 2), np.float32(moved))
    size = moved.max(axis=0).astype(int)
    image = cv2.warpPerspective(image, warp, size, borderValue=colour(rng))
    noise = np.random.default_rng(rng.getrandbits(32))
    light = cv2.resize(noise.uniform(0.7, 1.1, (2, 2)), size)[..., None]
    image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.5, 1.2)) * light
    image += noise.normal(0, rng.uniform(1, 4), image.shape)
    return image.clip(0, 255).astype(np.uint8), cv2.perspectiveTransform(places[None], warp)[0]


def outcome(shot):
    try:
        picture, drafts = read_image(shot.data)[:2]
    except pegsol.PuzzleError:
        return "refused"
    is_right = (set(picture.holes), picture.pegs, picture.lattice or "square") == (
        set(shot.centres),
        shot.pegs,
        shot.lattice,
    )
    return f"{'right' if is_right else 'wrong'}, {'after asking' if drafts else 'at once'}"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    kind = KINDS[sys.argv[3]] if sys.argv[3:] else {}
    for name, times in Counter(outcome(screenshot(first + n, **kind)) for n in range(count)).most_common():
        print(f"{times:5} {name}")
