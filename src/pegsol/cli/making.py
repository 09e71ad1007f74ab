"""`pegsol generate` and `pegsol pack`."""

from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path
from typing import Any, cast

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import LIMITS, SEARCH, Run, add, positive
from pegsol.making.brief import DIFFICULTIES
from pegsol.model import LATTICES
from pegsol.questions.pack import sheet_paths
from pegsol.reading.batches import LevelsLike
from pegsol.reading.files import shown
from pegsol.showing.text import odds

PACK_EPILOG = """\
It prints JSON Lines, with or without --json. Each line is a puzzle with its
par, solution and win_chance. If it cannot make every level, it exits with 3.

examples:
  pegsol pack --count 100 --pegs 5..18 --max-size 7x7 --seed 1 > levels.jsonl
  pegsol pack english --count 12 --pegs 6..11 --unique -o levels.html
  pegsol pack --symmetric --curve 2:2:1 --exclude levels.jsonl > more.jsonl
  pegsol pack --from my-levels.txt --hints"""
_ONLY_FOR_NEW_LEVELS = "board count pegs seed difficulty max_size unique symmetric curve exclude"


def generate(parser: ArgumentParser) -> Run:
    parser.add_argument("--pegs", type=int, default=10, help="how many pegs (default 10)")
    parser.add_argument("--count", type=positive, help="print this many puzzles, as JSON Lines")
    _add_shared_arguments(parser, *LIMITS)
    return _run_generate


def _run_generate(options: Namespace) -> int:
    request = _request(options)
    with common.limits(options) as limits:
        for made in islice(pegsol.generate_many(**request, **limits), options.count or 1):
            limits["progress"].close()
            if options.json or options.count:
                common.print_json(made.to_dict())
                continue
            common.print_lines(*common.writer(made.puzzle, options).start(made.puzzle))
            if made.win_chance is not None:
                print(f"Difficulty: {made.difficulty}. Random play wins {odds(made.win_chance)}.")
            print(f"Seed: {made.seed}")
    return 0


def pack(parser: ArgumentParser) -> Run:
    parser.add_argument("--count", type=positive, help="how many levels (default 20)")
    parser.add_argument("--pegs", help="a level's pegs, or a range to spread the levels over (default 5..12)")
    parser.add_argument("--max-size", metavar="ROWSxCOLUMNS", help="the largest board, such as 7x7")
    parser.add_argument("--unique", action="store_true", help="one solution, up to the order of its jumps")
    parser.add_argument("--symmetric", action="store_true", help="boards and starts that mirror themselves")
    parser.add_argument("--curve", metavar="E:M:H", help="the shares of easy, medium and hard, such as 2:2:1")
    parser.add_argument("--exclude", metavar="FILE", action="append", help="repeat no pattern of pegs in it")
    parser.add_argument("--from", metavar="FILE", dest="own", help="rate this file's levels, and make none")
    parser.add_argument("--hints", action="store_true", help="add each level's winning positions")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="also write sheets to print: .html, .svg or .png"
    )
    parser.add_argument("--title", help="the heading of those sheets")
    _add_shared_arguments(parser, "--notation", *SEARCH)
    parser.epilog = PACK_EPILOG
    return _run_pack


def _run_pack(options: Namespace) -> int:
    paths = () if options.output is None else sheet_paths(options.output)
    common.refuse_inputs(options, *paths)
    if (options.notation or options.title) and not paths:
        raise pegsol.PuzzleError("--notation and --title are for the sheets, so they need -o")
    made = _made_pack(options) if options.own is None else _rated_pack(options)
    try:
        if made.shortfall and any(path.exists() for path in paths):
            common.print_message("the pack fell short, so the older sheets were left as they are")
        elif paths and made:
            made.save(paths[0], notation=options.notation, title=options.title)
            levels, answers = map(shown, paths)
            common.print_message(f"the levels are in {levels}, and the answers in {answers}")
    finally:  # the levels are printed even if the sheets cannot be written
        for level in made:
            common.print_json(level.to_dict())
    return common.exit_code(made)


def _made_pack(options: Namespace) -> pegsol.Pack:
    keywords = {key: getattr(options, key) for key in ("max_size", "unique", "hints", "symmetric", "curve")}
    excluded = list(map(_file, options.exclude or ()))
    return common.ask(
        options, pegsol.pack, **_request(options), **keywords, count=options.count or 20, exclude=excluded
    )


def _rated_pack(options: Namespace) -> pegsol.Pack:
    for key in _ONLY_FOR_NEW_LEVELS.split():
        if (value := getattr(options, key)) is not None and value is not False:
            name = "a board" if key == "board" else f"--{key.replace('_', '-')}"
            raise pegsol.PuzzleError(f"--from rates the levels of its file, so it cannot go with {name}")
    return common.ask(options, pegsol.rate, _file(options.own), hints=options.hints, **_settings(options))


def _file(name: str) -> LevelsLike:
    return cast(LevelsLike, common.standard_input()) if name == "-" else Path(name)


def _add_shared_arguments(parser: ArgumentParser, *more: str) -> None:
    parser.add_argument("board", nargs="?", help="a name, shape, file or picture; by default, a random board")
    parser.add_argument("--seed", type=int, help="the same seed gives the same puzzles")
    parser.add_argument(
        "--difficulty", choices=list(DIFFICULTIES), help="by how often two kinds of player win"
    )
    parser.add_argument("--goal", help="any, a hole, or a picture; by default, the board's own")
    parser.add_argument("--lattice", choices=LATTICES, help="the directions that pegs jump in")
    add(parser, "--legend", "--json", *more)


def _settings(options: Namespace) -> dict[str, Any]:
    """Only the keywords of `load` that were given, since these commands take just some of them."""
    return {key: value for key, value in common.settings(options).items() if value is not None}


def _request(options: Namespace) -> dict[str, Any]:
    """The library's keywords for the shared arguments, and for `--pegs`."""
    given = _settings(options) | {key: getattr(options, key) for key in ("pegs", "seed", "difficulty")}
    return given | {"board": options.board and common.board_source(options.board)}
