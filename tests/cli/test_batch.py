import json
import signal
import subprocess
import sys

import pytest
from samples import DATA, ENDLESS, labelled

import pegsol
from pegsol.cli.batch import ANSWER_KEYS, QUESTIONS, answer
from pegsol.reading.batches import Entry

BATCH = [sys.executable, "-m", "pegsol", "batch"]


def batch(cli, tmp_path, data, *options):
    (tmp_path / "input").write_bytes(data)
    code, output, errors = cli("batch", tmp_path / "input", *options)
    answers = [json.loads(line) for line in output.splitlines()]
    assert errors == ""
    return code, answers


def test_results_keep_the_order_of_the_input(cli):
    code, output, _ = cli("batch", DATA / "exact.jsonl", "--threads", "3")
    answers = [(answer["name"], answer["status"]) for answer in map(json.loads, output.splitlines())]
    assert (code, answers) == (0, [(record["name"], record["status"]) for record in labelled("exact")])


def test_a_bad_line_does_not_stop_the_rest(cli, tmp_path):
    lines = [
        b"junk",
        b'{"board": "oo."}',
        b'{"board": "oo.",',
        b"",
        b'{"board": ["oo."], "goal": "z9", "name": "far"}',
        b"\xff\xfe",
        b'{"board": "' + b"o" * (3 << 20) + b'"}',
        b"[1]",
        json.dumps(ENDLESS).encode(),
    ]
    code, answers = batch(cli, tmp_path, b"\n".join(lines), "--time-limit", "0.2")
    statuses = {answer["line"]: answer["status"] for answer in answers}
    assert (code, statuses) == (2, dict.fromkeys([1, 3, 5, 6, 7, 8], "error") | {2: "solved", 9: "unknown"})
    assert (answers[3]["name"], answers[3]["error"]) == ("far", "the goal z9 is off the board")


def test_a_misspelt_key_is_refused(cli, tmp_path):
    (answer,) = batch(cli, tmp_path, b'{"board": "oo.", "gaol": "a1", "status": "solved"}')[1]
    assert answer["error"] == "unknown key 'gaol': did you mean 'goal'?"


def test_other_keys_go_through(cli, tmp_path):
    own = {"seed": 7, "Tags": {"a": [None, 1.5]}, "hints": ["0f"] * 400_000}
    label = {"Status": "impossible", "lower_bound": 3}
    lines = [{"board": "oo.", "goal": "c1", **own, **label}, {"board": "oo.", "goal": "z9", "seed": 8}]
    good, bad = batch(cli, tmp_path, "\n".join(map(json.dumps, lines)).encode(), "--threads", 1)[1]
    assert good.keys() - pegsol.solve("oo.").to_dict().keys() == {"line", "given", *own}
    assert (own.items() <= good.items(), good["given"], good["status"]) == (True, label, "solved")
    assert (bad["status"], bad["seed"]) == ("error", 8)
    again = answer(Entry(1, json.dumps(good), True), "count", {}, {})
    assert (own.items() <= again.items(), again["given"], "jumps" in again) == (True, label, False)


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_key_of_an_answer_can_be_taken_for_the_users(question):
    found = answer(Entry(1, '{"edges": [[1, 2], [2, 3]], "mine": 1}', True), question, {}, {})
    assert found.keys() - ANSWER_KEYS - {"steps"} == {"format", "mine"}


def test_the_steps_of_an_explanation_are_kept_apart_from_the_users():
    line = Entry(1, '{"board": "oo.", "steps": 7}', True)
    assert answer(line, "solve", {}, {})["steps"] == 7
    explained = answer(line, "explain", {}, {})
    assert (explained["steps"][0]["kind"], explained["given"]) == ("move", {"steps": 7})
    assert "steps" not in answer(Entry(1, json.dumps(explained), True), "solve", {}, {})


def test_what_goes_through_is_strict_json():
    found = answer(Entry(1, '{"board": "oo.", "x": [NaN, 1e400, 0.5]}', True), "solve", {}, {})
    assert found["x"] == [None, None, 0.5]


def test_a_key_that_nests_too_deeply_spoils_only_its_line():
    found = answer(Entry(1, '{"board": "oo.", "x": ' + "[" * 600 + "]" * 600 + "}", True), "solve", {}, {})
    assert "nests too deeply" in found["error"]


def test_boards_between_blank_lines(cli, tmp_path):
    text = "\r\nOO.\r\n O.\r\n\r\n\r\nenglish\r\n \r\no.o"
    _, answers = batch(cli, tmp_path, text.encode("utf-16"), "--ask", "fewest-pegs")
    assert [(answer["line"], answer["pegs_left"]) for answer in answers] == [(2, 2), (6, 1), (8, 2)]


def test_utf_8_that_follows_a_long_run_of_ascii(cli, tmp_path):
    text = '{"board": "oo."}' + "\n" * 20_000 + '{"board": "oo.", "name": "Größe"}'
    assert batch(cli, tmp_path, text.encode(), "--threads", 1)[1][1]["name"] == "Größe"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_answers_stream_and_ctrl_c_stops_the_workers():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(BATCH, text=True, **pipes) as process:
        print('{"board": "oo."}', json.dumps(ENDLESS), sep="\n", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["status"] == "solved"
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "pegsol: interrupted\n"  # ends only once every worker has
        assert process.wait() == 130


CTRL_C = """
import signal, sys, threading
from pegsol.cli.main import run
threading.Timer(2, signal.raise_signal, [signal.SIGINT]).start()
run()
"""


def test_ctrl_c_is_heard_while_input_is_awaited():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", CTRL_C, "batch"], text=True, **pipes) as process:
        assert (process.stderr.read(), process.wait()) == ("pegsol: interrupted\n", 130)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("2\n\noo.\n\n.oo\n", ["oo.", ".oo"]),
        ("2\noo.\n.o.\n.oo\no..\n", ["oo./.o.", ".oo/o.."]),
        ("3\noo.\n.o.\n...\n", [None]),
        ("2\n1101\n0110\n", ["oo.o", ".oo."]),
        ("Triangle\n  .\n o o\no o o\n", [".##/oo#/ooo"]),
        ("1x3\n1x4\n", ["o.o", "o.oo"]),
        ('["line 3", "oo.o"]', ["o.o", "oo.o"]),
        ("2\n5\n11011\n4\n1101\n", ["oo.oo", "oo.o"]),
        ("10\n" + "110\n" * 10, ["oo."] * 10),
        ("12\n" + "-oo-o-------\n" * 12, [".oo.o......."] * 12),
        ("# one\noo.\n.oo\n# two\no.o\nooo\n", [None]),
        ("1101\n0110\n", ["oo.o/.oo."]),
        ("3\noo.\n\n.oo\n", ["oo.", ".oo", None]),
        ("oo./.o.\n3x1:PPH\nline 3\n", ["oo./.o.", "oo.", "o.o"]),
        ('# mine\n```json\n[\n {"board": "oo."},\n\n {"Board": [".oo"]}\n]\n```\n', ["oo.", ".oo"]),
        ("[[[1, 1, 0]], [[0, 1, 1]]]", ["oo.", ".oo"]),
        ("[\n[1, 1, 0],\n[0, 1, 1]\n]", ["oo./.oo"]),
        ("XOX\nOOX\n\n000\n0X0\n\nXXXO\n\nOOOX\n", ["o.o/..o", None, "ooo.", "...o"]),
    ],
)
def test_files_as_people_have_them(cli, tmp_path, text, boards):
    answers = batch(cli, tmp_path, text.encode(), "--threads", 1)[1]
    assert ["/".join(each["puzzle"]["board"]) if "puzzle" in each else None for each in answers] == boards


def test_rows_that_may_each_be_a_puzzle(cli, tmp_path):
    (answer,) = batch(cli, tmp_path, b"-oo-o--\no--oo--\n", "--threads", 1)[1]
    assert "--each-line" in answer["error"]
    assert len(batch(cli, tmp_path, b"-oo-o--\no--oo--\n", "--each-line", "--threads", 1)[1]) == 2


def test_a_line_takes_every_way_to_give_a_position(cli, tmp_path):
    lines = b'{"board": "line:5", "pegs_at": [1, 2, 4], "after": "1-3"}\n{"board": "line:5"}'
    assert batch(cli, tmp_path, lines, "--threads", 1)[1][0]["puzzle"]["board"] == ["..oo."]
    answers = batch(cli, tmp_path, lines, "--vacancy", "1", "--vacancy", "5", "--threads", 1)[1]
    assert ("--vacancy" in answers[0]["error"], answers[1]["puzzle"]["board"]) == (True, [".ooo."])


def test_an_object_may_take_several_lines(cli, tmp_path):
    (answer,) = batch(cli, tmp_path, b'{\n "board": ["oo."],\n "goal": "a1"\n}\n', "--threads", 1)[1]
    assert (answer["status"], answer["puzzle"]["goal"]) == ("impossible", "a1")
