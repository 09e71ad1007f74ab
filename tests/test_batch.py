import json
import signal
import subprocess
import sys

from samples import DATA, ENDLESS, labelled

BATCH = [sys.executable, "-m", "pegsol", "batch"]


def batch(cli, tmp_path, data, *options):
    (tmp_path / "input").write_bytes(data)
    code, output, errors = cli("batch", tmp_path / "input", *options)
    assert errors == ""
    return code, [json.loads(line) for line in output.splitlines()]


def test_results_keep_the_order_of_the_input(cli):
    code, output, _ = cli("batch", DATA / "exact.jsonl", "--jobs", "3")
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


def test_a_misspelt_key_is_noted(cli, tmp_path):
    (answer,) = batch(cli, tmp_path, b'{"board": "oo.", "gaol": "a1", "status": "solved"}')[1]
    assert answer["notes"] == ["Passed over the key 'gaol': was 'goal' meant?"]


def test_boards_between_blank_lines(cli, tmp_path):
    text = "\r\nOO.\r\n O.\r\n\r\n\r\nenglish\r\n \r\no.o"
    _, answers = batch(cli, tmp_path, text.encode("utf-16"), "--ask", "fewest-pegs")
    assert [(answer["line"], answer["pegs_left"]) for answer in answers] == [(2, 2), (6, 1), (8, 2)]


def test_answers_stream_and_ctrl_c_stops_the_workers():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(BATCH, text=True, **pipes) as process:
        print('{"board": "oo."}', json.dumps(ENDLESS), sep="\n", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["status"] == "solved"
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "pegsol: interrupted\n"  # ends only once every worker has
        assert process.wait() == 130
