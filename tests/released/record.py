"""Records a release for tests/it/released.rs: python3 record.py PATH/TO/sudoku-judge

It writes VERSION.db, a database that touches every table and every kind of stored value;
VERSION.ndjson, what some commands answer about it; and VERSION.commands, every command with its flags.
It needs grpcurl.
"""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

BINARY = str(Path(sys.argv[1]).resolve())
ADMIN = "the-admin-token"
FULL = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
EASY = ".2345678.4.67891.378.123.56231.6.8975648.7231897.3.56431.645.786.59783.2.7831264."
WRONG = "2" + FULL[1:]
HEX = "".join(f"{(row % 4 * 4 + row // 4 + column) % 16:X}" for row in range(16) for column in range(16))
FILES = {
    "easy": EASY,
    "full": FULL,
    "hex": HEX.replace("7", "."),
    "letters": ".BCDCD.BBAD.DCBA",
    "tall.csv": "id,start\n1,.42536253614361425415263526341634152",
    "euler": f"{EASY}\n{FULL}\n",
    "log": "no main",
    "words/data/sample/1.in": EASY,
    "words/data/secret/small/1.in": FULL,
    "words/data/secret/large/1.in": WRONG,
    "words/statement.md": "Is it solved?",
}


def run(line, stdin="", token=ADMIN):
    environment = {**os.environ, "SUDOKU_JUDGE_TOKEN": token}
    return subprocess.check_output([BINARY, *shlex.split(line)], input=stdin, env=environment, text=True)


def call(method, request, token=ADMIN):
    header, address = f"authorization: Bearer {token}", os.environ["SUDOKU_JUDGE_SERVER"].removeprefix("http://")
    command = ["grpcurl", "-plaintext", "-H", header, "-d", json.dumps(request), address, f"sudoku_judge.v1.{method}"]
    subprocess.run(command, check=True, capture_output=True)


def at(minute):
    return f"2024-05-01T{10 + minute // 60}:{minute % 60:02}:00Z"


def play(contest, settings):
    run(f"contest create {contest} --scoring {contest} --start {at(0)} --end +2h {settings}")
    run(f"problem create {contest} solve --kind solve --max-tries 9 --points 70 easy")
    run(f"problem create {contest} words --kind solved --group small=30 --group large=60 words")
    tokens = {}
    for who, flags in [("ann", "--name Анна"), ("bob", ""), ("cy", ""), ("lab", "--role runner")]:
        tokens[who] = run(f"participant create {contest} {who} {flags}").strip().rsplit(",", 1)[1]
    for minute, who, problem, answer in [
        (5, "ann", "solve", WRONG),
        (9, "ann", "solve", FULL),
        (11, "bob", "solve", EASY),
        (12, "bob", "solve", "?"),
        (13, "bob", "solve", FULL[::-1]),
        (20, "cy", "solve", FULL),
        (30, "bob", "words", "YES YES"),
        (70, "bob", "words", "NO YES"),
    ]:
        run(f"submit {contest} {problem} --as {who} --at {at(minute)} --request-id r{minute}", answer, tokens["lab"])
    return tokens


def fill():
    """Returns the icpc contest's tokens."""
    tokens = play("icpc", "--freeze +1h --penalty-minutes 7")
    play("ioi", "--visibility participants")
    play("puzzle", "--freeze +1h")
    for problem in [
        "own --kind solve --personal easy",
        "tall --kind solve --personal --box 3x2 --column start tall.csv",
        "hex --kind solve --symbols 0-F hex",
        "letters --kind solve --symbols letters --size 4 letters",
        "euler --kind euler euler",
        "valid --kind valid --hidden --time-limit-ms 100 --memory-limit-mb 32 easy",
    ]:
        run(f"problem create icpc {problem}")
    run("submit icpc euler --request-id late", "123", tokens["ann"])
    run("submit icpc own --run " + shlex.quote(f"{BINARY} solve"), token=tokens["ann"])
    run(f"submit icpc valid --as ann --at {at(40)} --compile-error log")
    for report in [{"time_ms": 101}, {"memory_bytes": 1 << 33}, {"exit_status": -1}, {"time_ms": 1}]:
        request = {"contest_id": "icpc", "problem_id": "valid", "participant_id": "ann", "submit_time": at(41)}
        call("ContestService/Submit", {**request, "answers": [{"text": "true", "run": report}]})
    answers = [{"board": {"cells": [int(cell) for cell in FULL]}}]
    call("ContestService/Submit", {"contest_id": "icpc", "problem_id": "solve", "answers": answers}, tokens["bob"])
    for checker in ["CheckSolved", "CheckValid", "SumEuler"]:
        call(f"CheckerService/{checker}", {"text": FILES["euler"]}, tokens["lab"])
    for line in [
        "problem replace-tests puzzle words full",
        "rejudge puzzle --apply",
        "rejudge icpc --submission 3 --verdict memory-limit --reason Appeal --apply",
        "participant disqualify icpc cy",
        "participant delete ioi lab",
        "contest announce icpc Welcome",
        "contest unfreeze puzzle",
    ]:
        run(line)
    return tokens


def questions(tokens):
    for contest in ["icpc", "ioi", "puzzle"]:
        for line in ["leaderboard {}", "leaderboard {} --unfrozen", "problem list {}", "participant list {}"]:
            yield ADMIN, line.format(contest), ""
        yield from ((ADMIN, line, "") for line in [f"submissions {contest}", f"problem tests {contest} words"])
    for line in ["contest list", "contest audit", "contest announcements icpc", "checks", "checks 1", "checks 3"]:
        yield ADMIN, line, ""
    for problem in ["hex", "letters", "euler", "valid", "tall", "tall --as bob"]:
        yield ADMIN, f"problem tests icpc {problem}", ""
    yield ADMIN, "rejudge icpc", ""
    for one in json.loads(run("submissions icpc --json"))["submissions"]:
        yield ADMIN, f"submissions icpc {one['id']}", ""
    yield ADMIN, "submissions puzzle 23", ""
    yield tokens["ann"], "submissions icpc 28", ""
    yield tokens["ann"], "problem tests icpc own", ""
    yield tokens["ann"], "submit icpc euler --request-id late", "123"
    yield tokens["lab"], f"submit icpc solve --as ann --at {at(5)} --request-id r5", WRONG


def stored(fields):
    """Without the messages that are worded when they are read, which any release may reword."""
    is_worded = "test" not in fields and fields.get("message") not in ("Appeal", FILES["log"])
    return {key: value for key, value in fields.items() if key != "message" or not is_worded}


def commands(words):
    text = run(" ".join([*words, "--help"]))
    yield " ".join([*words, *re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)])
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for word in re.findall(r"^  (?!help)([\w-]+)", listed, re.MULTILINE):
        yield from commands([*words, word])


def main():
    stem = f"{Path(__file__).resolve().parent}/{run('--version').split()[1]}"
    Path(f"{stem}.commands").write_text("\n".join(commands([])) + "\n")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in FILES.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        os.environ["SUDOKU_JUDGE_ADMIN_TOKEN"] = ADMIN
        server = subprocess.Popen([BINARY, "serve", "--listen", "127.0.0.1:0"], stderr=subprocess.PIPE, text=True)
        try:
            listening = next(line for line in server.stderr if "listening on" in line)
            os.environ["SUDOKU_JUDGE_SERVER"] = re.search(r"http://\S+", listening)[0]
            lines = []
            for token, line, stdin in questions(fill()):
                reply = json.loads(run(f"{line} --json", stdin, token), object_hook=stored)
                lines.append(json.dumps([token, line, stdin, reply], ensure_ascii=False, separators=(",", ":")))
        finally:
            server.terminate()
            server.wait()
        database = sqlite3.connect("file:judge.db?immutable=1", uri=True)
        for (table,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            assert database.execute(f"SELECT 1 FROM {table}").fetchone(), f"nothing is in {table}"
        Path(f"{stem}.ndjson").write_text("\n".join(lines) + "\n")
        shutil.copyfile("judge.db", f"{stem}.db")


main()
