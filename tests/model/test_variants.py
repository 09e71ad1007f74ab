"""Other people's rules, as users give them and see them."""

import json
from itertools import combinations, count

import networkx
import pytest
import variants
from samples import texts

import pegsol

KITE = [("a", "b", "c"), ("a", "d", "c"), ("c", "e", "f")]
RECORDS = [
    {"edges": [[1, 2], [2, 3], [3, 4]], "vacancy": 2},
    {"lines": KITE, "pegs_at": ["a", "b"], "keep": "b"},
]
HOSTILE = ['<b>&"', "@title@", "</script>"]


@pytest.mark.thorough
@pytest.mark.parametrize("first", range(3000, 6000, 300))
def test_every_question_on_thousands_of_random_puzzles(first):
    for seed in range(first, first + 300):
        variants.assert_all_right(seed, [0, 0, 0, 0, 50, 90][seed % 6])


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 12), marks=pytest.mark.thorough)], ids=str)
def test_counts_on_disk_and_their_resumption(seeds, tmp_path):
    for seed in seeds:
        puzzle, game = variants.random_variant(seed)
        for _ in range(2):
            found = pegsol.count(puzzle, workdir=tmp_path / f"count{seed}")
            assert found.solutions == game.solutions(game.start)
            if puzzle.keep is None:
                census = pegsol.census(puzzle, games=True, workdir=tmp_path / f"census{seed}")
                assert census.win_chance == pytest.approx(game.chance(game.start))


def test_networkx_graphs_keep_their_nodes_and_places():
    assert pegsol.solve(pegsol.from_graph(networkx.petersen_graph(), vacancy=0)).status == "solved"
    torus = pegsol.from_graph(
        networkx.grid_2d_graph(3, 4, periodic=True), vacancy=(0, 1), goal="one-of:(0,0),(2, 3)"
    )
    assert (torus.holes[:2], torus.goal.holes) == (((0, 0), (0, 1)), {(0, 0), (2, 3)})
    graph = networkx.path_graph(3)
    graph.add_node("alone")
    networkx.set_node_attributes(graph, {0: (0, 0), 1: (1, 0), 2: (2, 0), "alone": (1, 1)}, "pos")
    result = pegsol.solve(pegsol.from_graph(graph, vacancy=2))
    assert (result.status, result.puzzle.to_dict()["coordinates"][3]) == ("impossible", [1, 1])
    assert "  o     o     .\n  0     1     2\n        o\n        alone\n" in str(result)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pegsol.from_lines((i, -i, "x") for i in count(1)), "too many lines"),
        (lambda: pegsol.from_graph(list(combinations(range(18), 2))), "2,448 lines, and the limit is 2,048"),
        (lambda: pegsol.from_graph(networkx.path_graph(129)), "129 holes"),
        (lambda: pegsol.from_graph(networkx.DiGraph([(1, 2)])), "directed"),
        (lambda: pegsol.from_graph([(1, 2, 3)]), "edge 1 must be a list of 2"),
        (lambda: pegsol.from_lines([]), "no holes"),
        (lambda: pegsol.from_lines([(1, 2, 1)]), "names a hole twice"),
        (lambda: pegsol.from_lines([(1, 2, "1")]), "read the same"),
        (lambda: pegsol.from_lines([(1, 2, 3.5)]), "in line 1, a hole's label"),
        (lambda: pegsol.from_lines([(1, 2, "\x1b[2J")]), "printable"),
        (lambda: pegsol.from_lines(KITE, vacancy=1), "vacancy 1 is not one of the board's labels"),
        (lambda: pegsol.from_lines(KITE, vacancy="a", keep="a"), "no peg in a to keep"),
        (lambda: pegsol.from_lines(KITE, vacancy="a", keep="b,c"), "just one peg"),
        (lambda: pegsol.from_lines(KITE, vacancy="a", coordinates={"a": (0, 0)}), "coordinates of 'b'"),
        (lambda: pegsol.load({"lines": KITE, "holes": ["a"]}), "'b' is not among the holes"),
        (lambda: pegsol.load({"lines": KITE}, lattice="square"), "takes no lattice"),
        (lambda: pegsol.load("english", lattice="hoppers"), "13 pads"),
        (lambda: pegsol.load("line:122", keep=1), "limit is 121"),
        (lambda: pegsol.load(goal="at-most:0"), "from 1 to 128"),
        (lambda: pegsol.load(goal="reach"), "needs its holes"),
        (lambda: pegsol.load(goal="one-of:d4,z9"), "z9 is off the board"),
        (lambda: pegsol.load("ooo", goal="complement"), "full board"),
        (lambda: pegsol.load("R.R/../.../../..."), "2 red frogs"),
        (lambda: pegsol.load(keep="d3").apply("d2-d4"), "the peg in d3 must be kept"),
        (lambda: pegsol.check(pegsol.from_lines(KITE, vacancy="c"), "a-c"), "may jump over b or d"),
        (lambda: pegsol.tablebase("line:60", goal="at-most:4"), "a tablebase's limit"),
        (lambda: pegsol.generate("english", goal="at-most:3"), "new puzzles take"),
        (lambda: pegsol.generate("hoppers"), "new puzzles take"),
        (lambda: pegsol.solve(pegsol.from_lines(KITE, vacancy="c")).pddl_plan(), "board of lines"),
    ],
)
def test_bad_input(make, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        make()


@pytest.mark.parametrize("ask", [pegsol.fewest_moves, pegsol.most_pegs, pegsol.census, pegsol.tablebase])
def test_questions_that_refuse_a_kept_peg(ask):
    with pytest.raises(pegsol.PuzzleError, match="kept peg"):
        ask("hoppers")


def test_a_board_of_lines_with_no_start_says_which_hole_is_empty():
    assert pegsol.from_lines(KITE).notes == ("No start is given, so a is empty.",)


@pytest.mark.parametrize(
    "moves",
    ["a-[d]-c f-[e]-c", "1. a over d to c # first\n2. f to c", [("a", "d", "c"), {"from": "f", "to": "c"}]],
)
def test_moves_by_label(moves):
    with pytest.raises(pegsol.IllegalJump, match="jump 2: f-c is illegal: c is not empty"):
        pegsol.check(pegsol.from_lines(KITE, vacancy="c"), moves)


def test_labels_stay_text(tmp_path):
    result = pegsol.solve(pegsol.from_lines([HOSTILE], vacancy=HOSTILE[2]))
    assert result.to_dict()["jumps"] == [dict(zip(("from", "over", "to"), HOSTILE, strict=True))]
    assert set(HOSTILE) <= set(texts(result._repr_svg_()))
    assert "</script>" not in pegsol.count(result.puzzle)._repr_html_()
    result.save(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert (page.count("</script>"), "<b>" in page) == (page.count("<script"), False)


def test_a_json_file_on_the_command_line(cli, tmp_path):
    (tmp_path / "path.json").write_text(json.dumps(RECORDS[0]))
    code, output, _ = cli("solve", tmp_path / "path.json", "--goal", "reach:2")
    assert (code, "  o  1, 3, 4\n  .  2\n" in output, "1. 4-2\n" in output) == (0, True, True)


def test_boards_of_lines_in_a_batch(cli, tmp_path):
    (tmp_path / "both.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    answers = map(json.loads, cli("batch", tmp_path / "both.jsonl", "--threads", 1)[1].splitlines())
    assert [(answer["format"], answer["status"]) for answer in answers] == [(2, "solved"), (2, "impossible")]


@pytest.mark.parametrize(
    ("settings", "number"),
    [
        ({"goal": "complement"}, 1),
        ({"goal": "at-most:1"}, 1),
        ({"goal": "one-of:a1"}, 1),
        ({"goal": "one-of:a1,a2"}, 2),
        ({"goal": "at most 2"}, 2),
        ({"goal": "reach:a1,a2"}, 2),
        ({"keep": "a3"}, 2),
        ({"lattice": "mirrored-triangular"}, 2),
    ],
)
@pytest.mark.parametrize("notation", ["letters", "numbers", "directions"])
def test_formats_and_reading_back_what_is_shown(cli, settings, number, notation):
    puzzle = pegsol.load("triangle:5", **settings)
    saved = pegsol.solve(puzzle).to_dict()
    assert saved["format"] == saved["puzzle"]["format"] == number
    assert pegsol.load(cli("show", json.dumps(saved["puzzle"]), "--notation", notation)[1]) == puzzle
    assert eval(repr(puzzle)) == puzzle


@pytest.mark.parametrize(
    "rows",
    [
        "o/.o/ooo/oooo/ooooo",
        "ooooo/oooo/ooo/.o/o",
        "    o/   .o/  ooo/ oooo/ooooo",
        "ooooo/ oooo/  ooo/   .o/    o",
    ],
)
def test_a_triangle_in_any_corner(rows):
    plain = [row.replace(" ", "#").ljust(5, "#") for row in rows.split("/")]
    assert pegsol.count(rows.replace("/", "\n")).solutions == 14880
    assert pegsol.count(plain, lattice="triangular").solutions == 14880
    with pytest.raises(pegsol.AmbiguousPuzzle, match="triangular"):
        pegsol.load(plain)


@pytest.mark.parametrize(
    "text",
    [
        "5 5\n. * . * .\n* G * G *\n. * G * .\n* G * R *\nG * G * G\n",
        ". . .\n G G\n. G .\n G R\nG G G",
        "Hoppers",
        "Level 1\n...\nGG\n.G.\nGR\nGGG",
        '[[".",".","."],["G","G"],[".","G","."],["G","R"],["G","G","G"]]',
        [list(row) for row in ("...", "GG", ".G.", "GR", "GGG")],
    ],
)
def test_hoppers(text):
    puzzle = pegsol.load(text)
    assert (puzzle, len(puzzle.jump_table())) == (pegsol.load("hoppers"), 32)
    assert pegsol.load(str(puzzle), keep="d4") == puzzle
    result = pegsol.solve(puzzle)
    assert result.final.pegs == {result.final.keep}
    assert 'class="kept"' in puzzle._repr_svg_()


def test_the_lattice_says_whether_a_picture_is_hoppers():
    full = pegsol.load("hoppers", vacancy="c3", keep="none")
    for text in ("ooo/oo/o.o/oo/ooo", "o.o.o/.o.o./o...o/.o.o./o.o.o", str(full)):
        assert pegsol.load(text, lattice="hoppers") == full
    assert pegsol.load("o   o   o\n  o   o\no   .   o\n  o   o\no   o   o") == full
    square = "...../...../..G../.G.../....."
    assert len(pegsol.load(square, lattice="diagonal").holes) == 25
    with pytest.raises(pegsol.AmbiguousPuzzle, match="25 holes"):
        pegsol.load(square)


def test_a_typed_r_is_the_kept_peg():
    assert pegsol.load("#../.R./oo.") == pegsol.load("#../.o./oo.", keep="b2")


def test_verify_knows_the_new_rules():
    def outcome(result, **changes):
        saved = result.to_dict()
        return pegsol.verify(saved | {"puzzle": saved["puzzle"] | changes}).outcome

    won = pegsol.solve("oo.o.", goal="e1")
    assert [outcome(won, keep=hole) for hole in ("a1", "b1")] == ["verified", "rejected"]
    assert outcome(won, goal="at-most:2") == "rejected"  # the game was over a jump sooner
    out_of_range = pegsol.solve(pegsol.load("english", keep="c1"))
    assert (out_of_range.proof.kind, outcome(out_of_range), outcome(out_of_range, keep="d2")) == (
        "range",
        "verified",
        "rejected",
    )
    assert outcome(pegsol.solve("french", vacancy="d4"), goal="at-most:2") == "rejected"
    worst = pegsol.most_pegs("cracker-barrel").to_dict()
    best = pegsol.solve("cracker-barrel").to_dict() | {"format": 2, "question": "most_pegs", "pegs_left": 1}
    assert (worst["format"], pegsol.verify(worst).outcome, pegsol.verify(best).outcome) == (
        2,
        "unverifiable",
        "rejected",
    )


def test_a_partial_goal_in_pddl():
    lines = "(in-line p-0-0 p-0-1 p-0-2) (in-line p-0-2 p-0-1 p-0-0)"
    text = f"""(define (problem x) (:domain pegsolitaire-invasion)
        (:init {lines} (occupied p-0-0) (occupied p-0-1) (free p-0-2)) (:goal (and (occupied p-0-2))))"""
    result = pegsol.solve(text)
    assert (result.puzzle.to_dict()["goal"], result.pddl_plan()) == (
        "reach:c1",
        "(jump p-0-0 p-0-1 p-0-2)\n; cost = 1",
    )
