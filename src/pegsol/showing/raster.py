"""Pictures in pixels: a sheet as a PNG, and a playback as a GIF.

Lengths are in hole spacings, unless they say otherwise.
"""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import wrap

from pegsol.model import Point, PuzzleError, needs_extra, quoted
from pegsol.model.proofs import Proof
from pegsol.showing import figures
from pegsol.showing.figures import (
    PAPER,
    THIN,
    Circle,
    Element,
    Figure,
    Scene,
    Strokes,
    Text,
    printable,
    scene_of,
)
from pegsol.showing.pictures import Playback, exhibits, goal_in_words, stages
from pegsol.showing.sheet import Placed, Sheet

with needs_extra("gif", "a GIF or a PNG"):
    from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

SCALE = 40  # pixels for each hole spacing
LONGEST_SIDE = 900  # pixels: a larger board is drawn to a smaller scale
SMOOTHING = 2  # Pillow draws jagged edges, so frames are drawn this many times larger and then shrunk
SAMPLE = 120  # pixels: the side of the small copy of a frame that its colours are taken from
HEADER = 0.9  # the height of the title
LINE = 0.55  # the height of a line of text below the board
LEAST_WIDTH = 6.5  # room for a title
PROOF_WIDTH = 10  # room for a proof's argument
PAUSE_MS = 2500  # before each move: long enough to make the move on a wooden board
FLIGHT_MS = 120  # for each frame of a peg in the air
FINISH_MS = 5000  # before the animation starts again
EXHIBIT_MS = 6000  # long enough to count the marked pegs

KEY_TO_BLOCKS = "Orange: the block to clear. Green squares: its catalyst, which is borrowed and put back."

Frames = Iterator[tuple[Image.Image, int]]  # each with its milliseconds


def png_of(sheet: Sheet) -> bytes:
    """Each band is painted by itself, so that a long sheet is never held at the larger size."""
    for text in (
        x for _, groups in sheet.bands for group in groups for x in group.shapes if isinstance(x, Text)
    ):
        if not (text.words.isascii() and text.words.isprintable()):
            raise PuzzleError(
                f"a PNG's font has only ASCII, and cannot show {quoted(text.words)}: use .svg or .html"
            )
    heights = [round(SCALE * height) for height, _ in sheet.bands]
    image, top = Image.new("RGB", (round(SCALE * sheet.width), sum(heights))), 0
    for height, (_, groups) in zip(heights, sheet.bands, strict=True):
        image.paste(_painted(groups, (image.width, height), SCALE), (0, top))
        top += height
    facts = PngImagePlugin.PngInfo()
    facts.add_text("Title", printable(sheet.title))
    image.save(data := io.BytesIO(), "PNG", pnginfo=facts)
    return data.getvalue()


def gif_of(playback: Playback) -> bytes:
    puzzle, scene = playback.puzzle, scene_of(playback.puzzle.board, playback.notation)
    if not playback.title:
        frame = _frame(scene, goal_in_words(puzzle, scene.notation), figures.position_figure(scene, puzzle))
        frame.save(data := io.BytesIO(), "GIF")
        return data.getvalue()
    shown = _proof(scene, playback.proof) if playback.proof else _game(scene, playback)
    frames, times = zip(*shown, strict=True)
    samples = Image.new("RGB", (SAMPLE, SAMPLE * len(frames)))  # from which all frames get one palette
    for i, frame in enumerate(frames):
        samples.paste(frame.resize((SAMPLE, SAMPLE), Image.Resampling.NEAREST), (0, SAMPLE * i))
    palette = samples.quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(data := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return data.getvalue()


def _game(scene: Scene, playback: Playback) -> Frames:
    every = list(stages(playback.puzzle, playback.steps, scene.notation))
    key = wrap(KEY_TO_BLOCKS, 48) if any(stage.step.clears for stage in every) else []
    frame = partial(_frame, scene, below=key)
    for stage in every:
        step = stage.step
        if step.clears:
            title = f"{stage.title}: {stage.likeness}" if stage.likeness else stage.title
            yield frame(title, figures.position_figure(scene, stage.before, step=step)), PAUSE_MS
        for puzzle, move in stage.moves():
            title = f"{stage.title}: {scene.notation.move(move)}" if step.clears else stage.title
            yield frame(title, figures.position_figure(scene, puzzle, move, step)), PAUSE_MS
            for jump in move:
                for flown in (0.35, 0.7):
                    yield frame(title, figures.flight_figure(scene, puzzle, jump, flown, step)), FLIGHT_MS
                puzzle = puzzle.apply(jump)
    yield frame(playback.title, figures.position_figure(scene, playback.final)), FINISH_MS


def _proof(scene: Scene, proof: Proof) -> Frames:
    """The puzzle, and then each exhibit. Every frame has the whole argument at its foot."""
    puzzle = proof.puzzle
    argument = wrap(proof._explain(scene.notation), int(max(scene.width, PROOF_WIDTH) * 5.2))
    shown = [(wrap(goal_in_words(puzzle, scene.notation), 50)[:3], figures.position_figure(scene, puzzle))]
    shown += [(each.captions, figures.exhibit_figure(scene, each)) for each in exhibits(proof)]
    for captions, figure in shown:
        padding = [""] * (5 - len(captions))  # so that all frames have one height
        yield _frame(scene, "Impossible", figure, [*captions, *padding, *argument]), EXHIBIT_MS


def _frame(scene: Scene, title: str, figure: Figure, below: Sequence[str] = ()) -> Image.Image:
    width = max(scene.width, PROOF_WIDTH if below else LEAST_WIDTH)
    height = scene.height + HEADER + LINE * len(below) + (0.3 if below else 0)
    unit = min(SCALE, LONGEST_SIDE / max(width, height))
    texts = [Text(title, (0.3, -0.4), min(0.42, 1.9 * width / len(title)), anchor="start")]
    for row, line in enumerate(below):
        texts.append(Text(line, (0.3, scene.height + LINE * (row + 0.5)), 0.36, anchor="start"))
    return _painted([Placed([*texts, *figure], y=HEADER)], (int(width * unit), int(height * unit)), unit)


def _painted(groups: Sequence[Placed], size: tuple[int, int], unit: float) -> Image.Image:
    """`unit` is the number of pixels in a hole spacing."""
    image, unit = Image.new("RGB", (SMOOTHING * size[0], SMOOTHING * size[1]), PAPER), SMOOTHING * unit
    for shapes, x, y, scale in groups:
        for shape in shapes:
            _paint(ImageDraw.Draw(image), shape, (x * unit, y * unit), scale * unit)
    return image.reduce(SMOOTHING)


def _paint(pen: ImageDraw.ImageDraw, shape: Element, corner: Point, unit: float) -> None:
    def pixel(x: float, y: float) -> Point:
        return corner[0] + x * unit, corner[1] + y * unit

    match shape:
        case Circle((x, y), radius, fill, outline, width):
            if outline:  # Pillow puts an outline inside the circle, and SVG along its edge
                radius += width / 2
            box = pixel(x - radius, y - radius), pixel(x + radius, y + radius)
            pen.ellipse(box, fill, outline, max(1, int(width * unit)))
        case Strokes(strokes, colour, width, fill):
            for stroke in strokes:
                pixels = [pixel(*point) for point in stroke]
                if fill:
                    pen.polygon(pixels, fill)
                pen.line(pixels, colour, max(1, int(width * unit)))
                for point in stroke:  # round the ends. Pillow draws a circle one pixel wider than asked
                    _paint(pen, Circle(point, max(0, width - 1 / unit) / 2, colour), corner, unit)
        case Text(words, at, size, colour, anchor, _, halo):
            font = ImageFont.load_default(max(4, size * unit))
            where = "mm" if anchor == "middle" else "lm"
            border = int(THIN * unit) if halo else 0
            pen.text(pixel(*at), printable(words), colour, font, where, stroke_width=border, stroke_fill=halo)
