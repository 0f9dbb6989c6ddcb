"""Acts as a site: enters one of its users, submits for them, and follows the verdict.

pip install grpcio grpcio-reflection
SUDOKU_JUDGE_TOKEN=... python examples/site_client.py CONTEST PROBLEM ANSWER_FILE
"""

import os
import sys
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import grpc
from client import Judge

PENDING = "VERDICT_PENDING"


def find_or_create_account(judge: Judge, user_id: str, name: str) -> str:
    """Returns the username of the account that has the site's own id."""
    try:
        reply = judge.call("AccountService/GetAccount", external_id=user_id)
    except grpc.RpcError as error:
        if error.code() != grpc.StatusCode.NOT_FOUND:
            raise
        account = {"external_id": user_id, "display_name": name}
        reply = judge.call("AccountService/CreateAccount", account=account)
    return str(reply.account.username)


def enter(judge: Judge, contest: str, username: str, name: str) -> str:
    """Returns the id of the account's participant, who is added if need be."""
    for entry in judge.call("AccountService/GetAccount", username=username).entries:
        if entry.contest_id == contest:
            return str(entry.participant_id)
    participant = {"id": username, "display_name": name, "account": username}
    judge.call(
        "AdminService/CreateParticipants",
        contest_id=contest,
        participants=[participant],
    )
    return username


def events(judge: Judge, contest: str, cursor: str = "") -> Iterator[Any]:
    """Yields every event after the cursor, even if the server restarts meanwhile."""
    while True:
        try:
            method = "ContestService/WatchEvents"
            for event in judge.call(method, contest_id=contest, after=cursor):
                yield event
                cursor = event.cursor
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
        time.sleep(1)


def verdict_of(submission: Any) -> str:
    names = submission.DESCRIPTOR.fields_by_name["verdict"].enum_type.values_by_number
    return str(names[submission.verdict].name)


def main(contest: str, problem: str, answer_file: str) -> None:
    server = os.environ.get("SUDOKU_JUDGE_SERVER", "http://127.0.0.1:50051")
    judge = Judge(server, os.environ["SUDOKU_JUDGE_TOKEN"])
    username = find_or_create_account(judge, "auth0|123", "Ann Lee")
    sent = judge.call(
        "ContestService/Submit",
        contest_id=contest,
        problem_id=problem,
        participant_id=enter(judge, contest, username, "Ann Lee"),
        request_id=str(uuid.uuid4()),
        answers=[{"text": Path(answer_file).read_text()}],
    ).submission

    # A real site keeps one stream open for the contest, and stores the last cursor.
    for event in events(judge, contest):
        verdict = verdict_of(event.submission)
        print(f"submission {event.submission.id}: {verdict}")
        if event.submission.id == sent.id and verdict != PENDING:
            break

    for row in judge.call("ContestService/GetLeaderboard", contest_id=contest).rows:
        print(f"{row.rank}. {row.display_name}: {row.solved} solved")
    link = judge.call(
        "AccountService/CreateSignInLink", username=username, contest_id=contest
    )
    print(f"Ann's own page: {server}{link.path}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3])
