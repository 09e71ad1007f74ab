"""PDDL problems, and plans for them. The domains here are our own, with the competitions' action names."""

import re

import naive
import pytest

import pegsol

JUMP = "(?a ?b ?c - location)"
NEEDS = "(IN-LINE ?a ?b ?c) (occupied ?a) (occupied ?b) (free ?c)"
TAKES, GIVES = "(not (occupied ?a)) (not (occupied ?b)) (not (free ?c))", "(free ?a) (free ?b) (occupied ?c)"


def action(name, needs="", does=""):
    return f"""(:action {name} :parameters {JUMP} :precondition (and {NEEDS} {needs})
        :effect (and {TAKES} {GIVES} {does}))"""


ACTIONS = {
    "sequential": action("jump-new-move", "(move-ended)", "(not (move-ended)) (last-visited ?c)")
    + action("jump-continue-move", "(last-visited ?a)", "(not (last-visited ?a)) (last-visited ?c)")
    + """(:action end-move :parameters (?a - location) :precondition (last-visited ?a)
          :effect (and (move-ended) (not (last-visited ?a))))""",
    "netbenefit": action("jump"),
    "temporal": f"""(:durative-action jump :parameters {JUMP} :duration (= ?duration 1)
        :condition (at start (and {NEEDS})) :effect (and (at start (and {TAKES})) (at end (and {GIVES}))))""",
}


def pddl_domain(kind):
    return f"""(define (domain pegsolitaire-{kind}) (:requirements :typing :durative-actions)
        (:types location)
        (:predicates (IN-LINE {JUMP[1:]} (move-ended)
                     {" ".join(f"({name} ?a - location)" for name in ("occupied", "free", "last-visited"))})
        {ACTIONS[kind]})"""


def pddl_problem(puzzle, name="p{}_{}".format, kind="sequential"):
    def facts(pegs):
        return " ".join(f"({'occupied' if hole in pegs else 'free'} {name(*hole)})" for hole in puzzle.holes)

    lines = [" ".join(name(*hole) for hole in line) for line in naive.lines(puzzle.holes, puzzle.lattice)]
    return f"""; A comment (with a bracket
        (define (problem test) (:domain pegsolitaire-{kind})
          (:objects {" ".join(name(*hole) for hole in puzzle.holes)} - location)
          (:init {"(move-ended)" * (kind == "sequential")} {" ".join(f"(IN-LINE {line})" for line in lines)}
                 {facts(puzzle.pegs)})
          (:goal (and {facts(puzzle.goal.holes)})))"""


@pytest.mark.parametrize("kind", ACTIONS)
def test_a_validator_takes_the_plan_for_each_domain(cli, kind):
    from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator
    from unified_planning.io import PDDLReader

    text, reader = pddl_problem(pegsol.load("oo.o./####o/.oo..", goal="c3"), kind=kind), PDDLReader()
    problem = reader.parse_problem_string(pddl_domain(kind), text)
    code, plan, _ = cli("solve", "-", "--plan", stdin=text)
    validator = TimeTriggeredPlanValidator() if kind == "temporal" else SequentialPlanValidator()
    outcomes = [
        validator.validate(problem, reader.parse_plan_string(problem, x))
        for x in (plan, plan.split("\n", 1)[1])
    ]
    assert (code, [each.status.name for each in outcomes]) == (0, ["VALID", "INVALID"])


def test_no_plan_is_written_for_an_unknown_domain(cli):
    text = pddl_problem(pegsol.load("oo.", goal="c1"), kind="mine")
    assert cli("solve", "-", stdin=text)[0] == 0
    assert (
        "cannot write a plan for the domain 'pegsolitaire-mine'" in cli("solve", "-", "--plan", stdin=text)[2]
    )


def test_a_best_finish_is_called_solved_only_if_it_is(cli):
    def last_line(goal):
        text = pddl_problem(pegsol.load("oo..", goal=goal))
        return cli("solve", "-", "--plan", "--fewest-pegs", stdin=text)[1].splitlines()[-1]

    assert (last_line("c1"), last_line("a1")) == (
        "; solved",
        "; not a solution: it misses the goal, and leaves 1 peg",
    )


@pytest.mark.parametrize("lattice", naive.STEPS)
def test_a_pddl_problem_gives_a_plan_in_its_own_names(lattice):
    puzzle = pegsol.load("plus" if lattice != "triangular" else "triangle:5", lattice=lattice)
    puzzle = pegsol.load(puzzle, goal="a1" if lattice == "triangular" else "d4")
    read = pegsol.load(pddl_problem(puzzle, lambda r, c: f"at-{r + 5}-{c + 1}"))
    assert read == puzzle

    result = pegsol.solve(read)
    *actions, cost = result.pddl_plan().splitlines()
    landed, played = None, []
    for action in actions:
        holes = [(int(r) - 5, int(c) - 1) for r, c in re.findall(r"at-(\d+)-(\d+)", action)]
        assert landed == (None if "jump-new-move" in action else holes[0])
        landed = None if "end-move" in action else holes[2]
        played += [tuple(holes)] if landed else []
    assert (played, landed, cost) == ([jump[:3] for jump in result.jumps], None, f"; cost = {result.moves}")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(IN-LINE p0_0 p0_1 p0_2)", "", "IN-LINE"),
        ("(and (free p0_0)", "(and", "free or occupied"),
        ("(move-ended)", "(free p0_0)", "unclear"),
        ("(move-ended)", "(on a b)", "not a pegsol problem"),
        ("p0_1", "middle", "row and column"),
        ("(:goal", "(:aim", "no :init and :goal"),
        ("(:goal (and", "(:goal ((and", "brackets"),
        (
            "(and (free p0_0)",
            "(and (preference g1 (free p0_0))",
            "net-benefit problem has weighted preferences",
        ),
    ],
)
def test_a_pddl_problem_that_is_not_quite_ours_is_refused(old, new, cause):
    with pytest.raises(pegsol.PuzzleError, match=cause):
        pegsol.load(pddl_problem(pegsol.load("oo.", goal="c1")).replace(old, new))
