import json
import os
import signal
import subprocess
import sys

import pytest
from samples import DATA, ENDLESS

import pegsol
from pegsol.cli.common import ProgressDisplay

PEGSOL = [sys.executable, "-m", "pegsol"]
# The same, but progress is shown at once, so that a test need not wait for it.
EAGER = [
    sys.executable,
    "-c",
    "from pegsol.cli import common, main; common.QUIET_SECONDS = 0; main.run()",
]
ENDLESS_ARGUMENTS = [ENDLESS["board"], "--vacancy", ENDLESS["vacancy"], "--goal", ENDLESS["goal"]]


def on_a_terminal(*arguments, program=PEGSOL, until=None, **environment):
    """The exit code and all that a terminal shows. Presses Ctrl-C once `until` has appeared."""
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    with subprocess.Popen([*program, *arguments], stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
                if until and until.encode() in shown:
                    process.send_signal(signal.SIGINT)
                    until = None
        except OSError:
            pass  # Linux's way to say that the other end has closed
    os.close(ours)
    return process.returncode, shown.decode()


def test_a_run_of_jumps_is_one_move(cli):
    code, output, _ = cli("solve", "oo.o.", "--goal", "e1")
    assert code == 0
    assert "  1. a1-c1-e1\n" in output
    assert "Solved: 2 jumps in 1 move" in output


def test_steps_mark_and_name_each_jump(cli):
    assert "1. a1-c1  right\n   a b c d e\n1  + x @ o .\n" in cli("solve", "oo.o.", "--steps")[1]


def test_json_is_the_librarys_answer(cli):
    printed, expected = json.loads(cli("solve", "--json")[1]), pegsol.solve().to_dict()
    assert printed | {"stats": None} == expected | {"stats": None}
    assert list(printed) == [
        "format",
        "status",
        "puzzle",
        "jumps",
        "moves",
        "proof",
        "stats",
        "pegsol_version",
    ]
    assert printed["pegsol_version"] == pegsol.__version__


def test_a_board_may_come_from_a_file_or_standard_input(cli):
    path = DATA / "boards/tricky-doors.txt"
    assert cli("show", path, "--json") == cli("show", "-", "--json", stdin=path.read_text())
    assert json.loads(cli("show", path, "--json")[1]) == pegsol.load(path).to_dict()


def test_a_goal_may_come_from_a_file(cli, tmp_path):
    (tmp_path / "goal.txt").write_text("..oo.\n")
    assert json.loads(cli("show", "oo.o.", "--goal", tmp_path / "goal.txt", "--json")[1])["goal"] == ["..oo."]


@pytest.mark.parametrize(("goal", "status"), [("any", "solved"), ("a1", "not a solution")])
def test_a_plan_for_the_fewest_pegs_says_whether_it_meets_the_goal(cli, goal, status):
    output = cli("solve", json.dumps({"board": "oo.o.", "goal": goal}), "--fewest-pegs", "--plan")[1]
    assert output.splitlines()[-1].startswith(f"; {status}")


def test_all_solutions(cli):
    *_, first, second, total = cli("solve", "oo.o.", "--all")[1].splitlines()
    assert ({first, second}, total) == ({"a1-c1-e1", "a1-c1 d1-b1"}, "2 solutions in all.")
    assert len(cli("solve", "oo.o.", "--all", "--json")[1].splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["solve", "o"], 0),
        (["solve", "french", "--vacancy", "d4"], 1),
        (["solve", "o.o", "--all"], 1),
        (["solve", *ENDLESS_ARGUMENTS, "--time-limit", "0.01"], 3),
        (["solve", *ENDLESS_ARGUMENTS, "--memory-limit", "1kB"], 3),
        (["solve", "--all", "--time-limit", "0.01"], 3),
        (["boards"], 0),
        ([], 0),
    ],
)
def test_exit_codes(cli, arguments, code):
    assert cli(*arguments)[0] == code


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "frnch"], "did you mean french"),
        (["solve", "missing.txt"], "missing.txt: No such file"),
        (["solve", "levels/missing"], "missing: No such file"),
        (["solve", "--goal", "missing.txt"], "missing.txt: No such file"),
        (["solve", DATA], "cannot read"),
        (["solve", "--goal", "a1"], "a1 is off the board"),
        (["solve", "--memory-limit", "lots"], "must be a size"),
        (["solve", "--time-limit", "-1"], "time_limit"),
        (["dance"], "no command and no board"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    code, output, errors = cli(*arguments)
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_impossible_comes_with_a_reason_and_advice(cli):
    code, output, _ = cli("solve", "oo.o.", "--goal", "a1")
    assert code == 1
    for part in ("pegs on X: even", "can end in b1 or e1", "The best finish leaves 1 peg"):
        assert part in output


def test_a_pagoda_function_is_drawn_with_its_totals(cli):
    proof = pegsol.solve("diamond:9", vacancy="e4", goal="e6").proof
    output = " ".join(cli("solve", "diamond:9", "--vacancy", "e4", "--goal", "e6")[1].split())
    assert f"It is {proof.start_total} at the start, and the goal needs {proof.goal_total}." in output
    assert f"5 {' '.join(map(str, proof.to_dict()['weights'][4]))} 6" in output


def test_moves_may_come_from_a_file_or_standard_input(cli, tmp_path):
    (tmp_path / "moves.txt").write_text("d2-d4\nd5-d3\n")
    expected = cli("check", "english", "d2-d4", "d5-d3")
    assert cli("check", "english", tmp_path / "moves.txt") == expected
    assert cli("check", "english", "-", stdin="d2-d4 d5-d3") == expected


def test_version(cli, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli("--version")
    assert capsys.readouterr().out == f"pegsol {pegsol.__version__}\n"


def test_colour_only_on_a_terminal(cli):
    assert "\x1b[" in on_a_terminal("solve")[1]
    assert "\x1b[" not in on_a_terminal("solve", NO_COLOR="1")[1] + cli("solve")[1]


@pytest.mark.parametrize(
    "program", [EAGER, pytest.param(PEGSOL, marks=pytest.mark.thorough)], ids=["eager", "usual"]
)
def test_long_work_shows_progress_and_answers_ctrl_c(program):
    arguments = "solve", *ENDLESS_ARGUMENTS, "--time-limit", "60"
    code, shown = on_a_terminal(*arguments, program=program, until="positions in")
    assert code == 130
    assert "Traceback" not in shown


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(
        [*PEGSOL, "solve", "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_output_that_is_not_utf_8():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    board = "\u25cf\u25cf\u25cb\u25cf".encode()
    done = subprocess.run([*PEGSOL, "show", "-"], input=board, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"'\u25cf' is a peg" in done.stdout


def test_a_quick_solve_imports_nothing_heavy():
    def imported(program):
        command = [sys.executable, "-c", f"import sys; {program}; print(*sys.modules, file=sys.stderr)"]
        return set(subprocess.run(command, capture_output=True, text=True).stderr.split())

    ours = imported("from pegsol.cli.main import main; main(['solve'])")
    ours -= imported("import argparse; argparse.ArgumentParser()")  # from Python 3.14, with dataclasses
    assert "pegsol.cli.solve" in ours
    assert not {"rich", "numpy", "highspy", "dataclasses", "pegsol.reading.text"} & ours


def test_a_census_as_csv(cli):
    assert cli("census", "oo.o.", "--goal", "e1", "--csv")[1].splitlines() == [
        "jumps,pegs,reachable,reachable_up_to_symmetry,winning,winning_up_to_symmetry",
        "0,3,1,1,1,1",
        "1,2,1,1,1,1",
        "2,1,2,2,1,1",
    ]


@pytest.mark.parametrize("command", [["count"], ["census"], ["census", "--csv"], ["solve", "--fewest-moves"]])
def test_a_limit_is_named(cli, command):
    code, output, errors = cli(*command, "wiegleb", "--memory-limit", "1MB")
    assert code == 3
    assert "the memory limit was reached" in output + errors


def test_ctrl_c_prints_the_shortest_solution_so_far(cli, monkeypatch):
    def press_ctrl_c(display, progress):
        if "lower bound" in progress.activity:
            raise KeyboardInterrupt

    monkeypatch.setattr(ProgressDisplay, "__call__", press_ctrl_c)
    code, output, _ = cli("solve", "wiegleb", "--fewest-moves")
    assert code == 130
    assert "The best found has" in output


@pytest.mark.thorough
def test_a_real_ctrl_c_prints_the_shortest_solution_so_far():
    code, shown = on_a_terminal("solve", "wiegleb", "--fewest-moves", until="lower bound", NO_COLOR="1")
    assert code == 130
    assert "The best found has" in shown


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "unbuffered", "says"),
    [
        ('ulimit -f 0; "$@" solve english >out 2>&1', "1", ""),
        ('ulimit -f 0; "$@" solve english >out 2>&1', "", ""),
        ('ulimit -f 0; "$@" solve english >out', "", "File too large"),
        ('ulimit -f 0; "$@" --help >out', "1", "File too large"),
        ('"$@" solve english >&-', "", "standard output: it is closed"),
        ('"$@" solve - <&-', "", "standard input: it is closed"),
        ('"$@" batch <&-', "", "standard input: it is closed"),
        ('"$@" solve zzz 2>&-', "", ""),
    ],
)
def test_a_stream_that_cannot_be_used_exits_with_2(tmp_path, line, unbuffered, says):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    command = ["sh", "-c", line, "sh", *PEGSOL]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert done.stderr.count("\n") == bool(says)
