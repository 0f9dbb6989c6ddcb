"""Records release 0.3.0 for tests/it/released.rs: python3 record_0_3_0.py PATH/TO/sudoku-judge

It starts from 0.2.0.db, and adds every kind of value that 0.3.0 was the first to store. It needs buf.
"""

import base64
import contextlib
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = str(Path(sys.argv[1]).resolve())
ADMIN = "the-admin-token"
# These have rows only while long work is under way.
PASSING_TABLES = {"stagings", "discarded_submissions", "discarded_checks", "fresh_chunks"}
# Any release may reword a message or hash a preview anew, the time moves on, and each sign-in has its own token.
PASSING_FIELDS = {"message", "preview_id", "server_time", "token", "expire_time"}
TIMES = "--start 2024-05-01T10:00:00Z --end 2124-05-01T10:00:00Z"
SOLVED = "1234341241232341"
FILES = {
    "puzzle.txt": "1.....12.1....4. # by a setter",
    "corrected.txt": "1.....12.1..2.4.",
    "worded.json": json.dumps(
        {"size": 4, "grid": 4 * [4 * [{}]], "ruleset": "The top row counts up.", "solution": [*map(int, SOLVED)]}
    ),
    "half/data/sample/1.in": "1",
    "half/data/sample/1.ans": "0.5",
    "half/data/secret/all/1.in": "3",
    "half/data/secret/all/1.ans": "1.5",
    "half/data/secret/all/2.in": "5",
    "half/data/secret/all/2.ans": "2.5",
    "tool.c": "int main() {}",
    "roster.csv": "name,class\nАнна Иванова,9A\nBob Lee,9B\n",
}
RUNNER = {"name": "lab", "languages": ["c"], "job_slots": 1, "checks_outputs": True}


def run(line, stdin="", token=ADMIN):
    environment = {**os.environ, "SUDOKU_JUDGE_TOKEN": token}
    return subprocess.check_output([BINARY, *shlex.split(line)], input=stdin, env=environment, text=True)


def call(method, request, token=ADMIN):
    url = f"{os.environ['SUDOKU_JUDGE_SERVER']}/sudoku_judge.v1.{method}"
    headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
    return json.load(urllib.request.urlopen(urllib.request.Request(url, json.dumps(request).encode(), headers)))


@contextlib.contextmanager
def serving(database):
    command = [BINARY, "serve", "--db", database, "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            listening = next(line for line in server.stderr if "listening on" in line)
            os.environ["SUDOKU_JUDGE_SERVER"] = re.search(r"http://\S+", listening)[0]
            yield
        finally:
            server.terminate()


def run_next(checks):
    """Acts as a runner, which finds of each test's output what the next of `checks` says."""
    job = call("RunnerService/ClaimJob", {"runner": RUNNER})["job"]
    tests = job["tests"]
    for check in checks:
        output = base64.b64encode(b"0.5").decode()
        report = {"test": tests[0]["number"], "ending": "RUN_ENDING_EXITED", "output": output, "check": check}
        tests = call("RunnerService/ReportJob", {"lease": job["lease"], "runs": {"runs": [report]}}).get("tests")
    assert not tests


def enrol():
    """Returns the slips of a roster, and a site's token."""
    slips = json.loads(run("participant import autumn roster.csv --json"))["credentials"]
    run("participant import spring --from autumn")
    run("season create year autumn spring --title 'The year' --best 1 --scale-to 1000")
    run("token create lab --role runner")
    site = json.loads(run("token create club --role site --json"))["token"]
    run("account create cy --name Cy --external-id 17", token=site)
    run("participant create autumn cy --account cy", token=site)
    run("account link cy --contest autumn", token=site)
    run(f"account sign-in {slips[0]['username']}", slips[0]["password"])
    return slips, site


def hold_puzzle_round(who):
    run("problem create spring A puzzle.txt --kind solve --points 10")
    run("problem create spring worded worded.json --kind solve --points 30")
    for problem in ["gone", "withdrawn"]:
        run(f"problem create spring {problem} puzzle.txt --kind solve")
    run("problem delete spring gone")
    run("problem withdraw spring withdrawn")
    run(f"contest start spring --as {who} --at 2024-05-01T10:10:00Z")
    solver = f"--as {who} --at 2024-05-01T10:30:00Z"
    run(f"submit spring A {solver}", "1234341241232314")
    run(f"submit spring worded {solver}", SOLVED)
    run("problem replace-tests spring A corrected.txt")
    run("rejudge spring A")
    run("rejudge spring A --apply")
    run(f"submit spring A {solver}", SOLVED)
    call("AdminService/CreateAnnouncement", {"contest_id": "spring", "text": "A is corrected.", "request_id": "once"})


def hold_tournament(who):
    text = "half --kind text --languages c --group all=100"
    run(f"problem create autumn near {text} --tolerance 0.001 --ignore-case --input-file input.txt --judge-samples")
    run(f"problem create autumn talk {text} --interactor tool.c --protocol kattis")
    run(f"problem create autumn checked {text} --checker tool.c --points-per-test")
    run(f"submit autumn checked --as {who} --program tool.c --no-wait")
    run_next([{"share": 0.5, "checker_message": "half right"}, {"mismatch": "too small"}])
    Path("half/data/secret/all/2.in").write_text("0" * 1_050_000 + "5")
    run("problem replace-tests autumn checked half --group all=100 --points-per-test")
    with subprocess.Popen([BINARY, "rejudge", "autumn", "checked"], env={**os.environ, "SUDOKU_JUDGE_TOKEN": ADMIN}):
        run_next(2 * [{"share": 1}])


def questions(slips, site):
    for contest in ["autumn", "spring", "school", "round"]:
        for line in ["leaderboard", "problem list", "participant list", "submissions", "contest show", "contest stats"]:
            yield ADMIN, f"{line} {contest}", ""
    for contest in ["autumn", "spring"]:
        for one in json.loads(run(f"submissions {contest} --json"))["submissions"]:
            yield ADMIN, f"submissions {contest} {one['id']}", ""
        for one in json.loads(run(f"problem list {contest} --json"))["problems"]:
            yield ADMIN, f"problem show {contest} {one['id']}", ""
    for line in ["problem tests spring A", "problem tests spring worded", "problem tests autumn near"]:
        yield ADMIN, line, ""
    for line in ["account list", "token list", "season list", "season show year", "contest announcements spring"]:
        yield ADMIN, line, ""
    yield ADMIN, f"participant history spring {slips[0]['participant_id']}", ""
    yield site, "account show cy", ""
    yield "", f"account sign-in {slips[1]['username']}", slips[1]["password"]
    yield ADMIN, "rejudge autumn checked --apply", ""
    yield ADMIN, "leaderboard autumn", ""


def answer(token, line, stdin):
    def lasting(fields):
        return {key: value for key, value in fields.items() if key not in PASSING_FIELDS}

    reply = json.loads(run(f"{line} --json", stdin, token), object_hook=lasting)
    return json.dumps([token, line, stdin, reply], ensure_ascii=False, separators=(",", ":"))


def commands(words):
    text = run(" ".join([*words, "--help"]))
    yield " ".join([*words, *re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)])
    for word in re.findall(r"^  (?!help)([\w-]+)", text.partition("Commands:\n")[2].partition("\n\n")[0], re.MULTILINE):
        yield from commands([*words, word])


def save(ending, lines):
    (HERE / f"0.3.0.{ending}").write_text("\n".join(lines) + "\n")


def record_database():
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    shutil.copyfile(HERE / "0.2.0.db", "first.db")
    with serving("first.db"):
        run(f"contest create autumn {TIMES} --scoring best --encoding windows-1251 --open-tests-after-end")
        run(f"contest create spring {TIMES} --scoring puzzle --duration 90m --hide-sudokupad-links")
        slips, site = enrol()
        hold_puzzle_round(slips[0]["participant_id"])
        run("backup restored.db")
    with serving("restored.db"):
        # A program of 0.2.0 still waits, and would be the runner's first job.
        job = call("RunnerService/ClaimJob", {"runner": RUNNER})["job"]
        call("RunnerService/ReportJob", {"lease": job["lease"], "compile_error": "no main"})
        hold_tournament(slips[0]["participant_id"])
    shutil.copyfile("restored.db", HERE / "0.3.0.db")
    shutil.copyfile("restored.db", "asked.db")
    with serving("asked.db"):
        save("ndjson", [answer(*question) for question in questions(slips, site)])


def main():
    assert run("--version").split()[1] == "0.3.0"
    save("commands", commands([]))
    subprocess.check_call(["buf", "build", HERE / "../../proto", "--exclude-source-info", "-o", HERE / "0.3.0.binpb"])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SUDOKU_JUDGE_ADMIN_TOKEN"] = ADMIN
        record_database()
    database = sqlite3.connect(f"file:{HERE}/0.3.0.db?immutable=1", uri=True)
    selects = []
    for kind, name in database.execute("SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view')"):
        rows = database.execute(f"SELECT * FROM {name}")
        assert name in PASSING_TABLES or rows.fetchone(), f"{name} is empty"
        if kind == "view" and name.startswith("report_"):
            selects.append(f"SELECT {', '.join(column[0] for column in rows.description)} FROM {name}")
    save("views", selects)


main()
