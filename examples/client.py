"""Solves a SOLVE problem and submits the answer, with no generated code.

pip install grpcio grpcio-reflection
SUDOKU_JUDGE_TOKEN=... python examples/client.py CONTEST PROBLEM
"""

import os
import sys
import uuid
from typing import Any

import grpc
from google.protobuf import descriptor_pool, message_factory
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

PACKAGE = "sudoku_judge.v1"


class Judge:
    """Learns the API from the server's reflection."""

    def __init__(self, server: str, token: str) -> None:
        self.channel = grpc.insecure_channel(server.removeprefix("http://"))
        self.metadata = (("authorization", f"Bearer {token}"),)
        database = ProtoReflectionDescriptorDatabase(self.channel)
        self.pool = descriptor_pool.DescriptorPool(database)

    def call(self, name: str, **fields: object) -> Any:
        """Calls a method such as ContestService/Submit. A stream is an iterator."""
        service, _, own_name = f"{PACKAGE}.{name}".partition("/")
        method = self.pool.FindServiceByName(service).methods_by_name[own_name]
        request = message_factory.GetMessageClass(method.input_type)
        reply = message_factory.GetMessageClass(method.output_type)
        channel = self.channel
        kind = channel.unary_stream if method.server_streaming else channel.unary_unary
        rpc = kind(f"/{PACKAGE}.{name}", request.SerializeToString, reply.FromString)
        return rpc(request(**fields), metadata=self.metadata)


def fill(cells: list[int], height: int, width: int) -> bool:
    """Backtracks from the empty cell with the fewest choices."""
    side = height * width

    def units(cell: int) -> set[tuple[int, ...]]:
        row, column = divmod(cell, side)
        return {(0, row), (1, column), (2, row // height, column // width)}

    def choices(cell: int) -> set[int]:
        seen = {value for at, value in enumerate(cells) if units(at) & units(cell)}
        return set(range(1, side + 1)) - seen

    empty = [cell for cell, value in enumerate(cells) if value == 0]
    if not empty:
        return True
    cell = min(empty, key=lambda cell: len(choices(cell)))
    for value in choices(cell):
        cells[cell] = value
        if fill(cells, height, width):
            return True
    cells[cell] = 0
    return False


def main(contest: str, problem: str) -> None:
    server = os.environ.get("SUDOKU_JUDGE_SERVER", "127.0.0.1:50051")
    judge = Judge(server, os.environ["SUDOKU_JUDGE_TOKEN"])
    names = {"contest_id": contest, "problem_id": problem}
    answers = []
    for test in judge.call("ContestService/ListTests", page_size=1000, **names).tests:
        puzzle = test.boards[0]
        cells = list(puzzle.cells)
        fill(cells, puzzle.box_rows, puzzle.box_columns)
        answers.append({"test": test.number, "board": {"cells": cells}})
    reply = judge.call(
        "ContestService/Submit", request_id=str(uuid.uuid4()), answers=answers, **names
    )
    print(f"submission {reply.submission.id}: {reply.submission.message}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
