"""The commands that make just one call: `hints`, `check`, `verify`, `show`, `boards` and `play`."""

import os
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pegsol
from pegsol.cli import common
from pegsol.cli.arguments import LIMITS, READING, SEARCH, Run, add, add_puzzle
from pegsol.model import NAMED, SHAPES, needs_extra
from pegsol.reading.files import MAX_RESULT, read_stream, shown

_GAMES = ("english d2-d4 f3-d3 e1-e3", 'cracker-barrel "from 4 over 2 to 1" 6-4', "english my-game.txt")


def hints(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        puzzle = common.load(options)
        if options.export is None:
            return common.report(common.ask(options, pegsol.hints, puzzle), options)
        census = common.ask(options, pegsol.save_hints, puzzle, options.export)
        code = common.report(census, options)
        if census.status == "solved":
            common.print_message(
                f"{shown(options.export)} holds the hints, in {os.path.getsize(options.export):,} bytes"
            )
        else:
            common.print_message(f"{shown(options.export)} was not written")
        return code

    add_puzzle(parser, *SEARCH)
    parser.add_argument("--export", metavar="FILE", help="write every winning position of the whole game")
    return run


def check(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        puzzle, moves = common.load(options), common.moves_source(" ".join(options.moves))
        return common.report(common.ask(options, pegsol.check, puzzle, moves), options)

    add_puzzle(parser, *SEARCH, examples=_GAMES, needs_board=True)
    parser.add_argument("moves", nargs="+", help="such as d2-d4 f3-d3; or a file; or - for standard input")
    return run


def verify(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        is_piped = options.result == "-"
        piped = read_stream(common.standard_input(), "standard input", most=MAX_RESULT) if is_piped else ""
        with common.limits(options) as limits:
            found = pegsol.verify(piped if is_piped else Path(options.result), **limits)
        if options.json:
            common.print_json(found.to_dict())
        else:
            common.print_lines(str(found))
        return {"verified": 0, "rejected": 1, "unverifiable": 3}[found.outcome]

    parser.add_argument("result", help="the file that `solve --json` wrote, or - for standard input")
    parser.epilog = "Exit codes: 0 verified, 1 rejected, 2 bad input, 3 unverifiable."
    add(parser, *LIMITS, "--json")
    return run


def show(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        puzzle = common.load(options)
        if options.tatham and options.goal and not puzzle.goal.is_anywhere and not options.output:
            raise pegsol.PuzzleError("a Pegs game ID holds no goal, so --tatham cannot go with --goal")
        if options.output:
            puzzle.save(options.output, notation=options.notation)
        if options.json:
            common.print_json(puzzle.to_dict())
        elif options.tatham:
            common.print_notes(puzzle)
            common.print_lines(puzzle.tatham_id())
        else:
            common.print_lines(*common.writer(puzzle, options).puzzle(puzzle))
        return 0

    add_puzzle(parser)
    parser.add_argument("--tatham", action="store_true", help="print the game ID for Simon Tatham's Pegs")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="also write a picture: .svg, .png, .gif or .html"
    )
    return run


def boards(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        names = {name: named.about for name, named in NAMED.items()}
        shapes = {f"{kind}:{shape.sizes}": shape.about for kind, shape in SHAPES.items()}
        if options.json:
            common.print_json({"format": 1, "names": names, "shapes": shapes})
            return 0
        common.print_lines("Named boards, each with a start that can be won:")
        common.print_lines(*(f"  {name:17}{about}" for name, about in names.items()))
        common.print_lines("", "Shapes, full but for the centre (a triangle's top):")
        common.print_lines(*(f"  {name:17}{about}" for name, about in shapes.items()))
        return 0

    add(parser, "--json")
    return run


def play(parser: ArgumentParser) -> Run:
    def run(options: Namespace) -> int:
        import json
        import threading
        import webbrowser
        from urllib.parse import unquote

        from pegsol.reading.documents import PAGE_LINK

        with needs_extra("play", "`pegsol play`"):
            from pegsol.web.answers import check_playable
            from pegsol.web.server import serve

        def announce(address: str) -> None:
            common.print_lines(f"Play at {address}", "Press Ctrl-C to stop.")
            if not options.no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        link = re.fullmatch(PAGE_LINK, options.board) if isinstance(options.board, str) else None
        if link and all(value is None for value in common.settings(options).values()):
            game = unquote(link[1])  # the page takes up its jumps, and any drawing
        else:
            check_playable(puzzle := common.load(options))
            common.print_notes(puzzle)
            game = "" if puzzle == pegsol.load() else json.dumps(puzzle.to_dict(), separators=(",", ":"))
        serve(game, options.port, announce)
        return 0

    add(parser, "board", *READING)
    parser.add_argument("--port", type=int, help="the port to serve on (default: 8733, or any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return run
