"""A puzzle, a solution or a proof as a GIF. Lengths are in hole spacings, unless they say otherwise."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import wrap

from pegsol.model import Puzzle, Result, needs_extra
from pegsol.model.proofs import Proof
from pegsol.showing import figures
from pegsol.showing.captions import KEY_TO_BLOCKS, exhibits, goal_in_words, headline
from pegsol.showing.figures import PAPER, THIN, Circle, Figure, Path, Shape, Text
from pegsol.showing.scene import Scene, scene_of
from pegsol.showing.steps import stages

with needs_extra("gif", "a GIF"):
    from PIL import Image, ImageDraw, ImageFont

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

Frames = Iterator[tuple[Image.Image, int]]  # each with its milliseconds


def gif_of(subject: Puzzle | Result, notation: str | None) -> bytes:
    scene = scene_of((subject if isinstance(subject, Puzzle) else subject.puzzle).board, notation)
    if isinstance(subject, Puzzle):
        frame = _frame(scene, goal_in_words(subject, scene.notation), figures.position_figure(scene, subject))
        frame.save(data := io.BytesIO(), "GIF")
        return data.getvalue()
    shown = _proof(scene, subject.proof) if subject.proof else _game(scene, subject)
    frames, times = zip(*shown, strict=True)
    samples = Image.new("RGB", (SAMPLE, SAMPLE * len(frames)))  # from which all frames get one palette
    for i, frame in enumerate(frames):
        samples.paste(frame.resize((SAMPLE, SAMPLE), Image.Resampling.NEAREST), (0, SAMPLE * i))
    palette = samples.quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(data := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return data.getvalue()


def _game(scene: Scene, result: Result) -> Frames:
    every = list(stages(result, scene.notation))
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
                    yield (
                        frame(title, figures.flight_figure(scene, puzzle, jump, flown, step)),
                        FLIGHT_MS,
                    )
                puzzle = puzzle.apply(jump)
    yield frame(headline(result), figures.position_figure(scene, result.final)), FINISH_MS


def _proof(scene: Scene, proof: Proof) -> Frames:
    """The puzzle, and then each exhibit. Every frame has the whole argument at its foot."""
    puzzle = proof.puzzle
    argument = wrap(proof._explain(scene.notation), int(max(scene.width, PROOF_WIDTH) * 5.2))
    shown = [(wrap(goal_in_words(puzzle, scene.notation), 50)[:3], figures.position_figure(scene, puzzle))]
    shown += [(each.captions, figures.exhibit_figure(scene, each)) for each in exhibits(proof)]
    for captions, figure in shown:
        padding = [""] * (4 - len(captions))  # so that all frames have one height
        yield _frame(scene, "Impossible", figure, [*captions, *padding, *argument]), EXHIBIT_MS


def _frame(scene: Scene, title: str, figure: Figure, below: Sequence[str] = ()) -> Image.Image:
    width = max(scene.width, PROOF_WIDTH if below else LEAST_WIDTH)
    height = scene.height + HEADER + LINE * len(below) + (0.3 if below else 0)
    unit = SMOOTHING * min(SCALE, LONGEST_SIDE / max(width, height))
    image = Image.new("RGB", (int(width * unit), int(height * unit)), PAPER)
    texts = [Text(title, (0.3, -0.4), min(0.42, 1.9 * width / len(title)), anchor="start")]
    for row, line in enumerate(below):
        texts.append(Text(line, (0.3, scene.height + LINE * (row + 0.5)), 0.36, anchor="start"))
    for shape in [*texts, *figure]:
        _paint(ImageDraw.Draw(image), shape, unit)
    return image.reduce(SMOOTHING)


def _paint(pen: ImageDraw.ImageDraw, shape: Shape, unit: float) -> None:
    """`unit` is the number of pixels in a hole spacing."""

    def pixel(x: float, y: float) -> tuple[float, float]:
        return x * unit, (y + HEADER) * unit

    match shape:
        case Circle((x, y), radius, fill, outline, width):
            if outline:  # Pillow puts an outline inside the circle, and SVG along its edge
                radius += width / 2
            box = pixel(x - radius, y - radius), pixel(x + radius, y + radius)
            pen.ellipse(box, fill, outline, max(1, int(width * unit)))
        case Path(strokes, colour, width, fill):
            for stroke in strokes:
                pixels = [pixel(*point) for point in stroke]
                if fill:
                    pen.polygon(pixels, fill)
                pen.line(pixels, colour, max(1, int(width * unit)))
                for point in stroke:  # round the ends. Pillow draws a circle one pixel wider than asked
                    _paint(pen, Circle(point, max(0, width - 1 / unit) / 2, colour), unit)
        case Text(words, at, size, colour, anchor, _, halo):
            font = ImageFont.load_default(max(4, size * unit))
            where = "mm" if anchor == "middle" else "lm"
            border = int(THIN * unit) if halo else 0
            pen.text(pixel(*at), words, colour, font, where, stroke_width=border, stroke_fill=halo)
