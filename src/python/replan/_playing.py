"""Calls an executor until it ends, and again after each crash."""

from __future__ import annotations

import inspect
import json
import re
import traceback
from collections.abc import Callable
from typing import Any

from . import _engine
from ._connection import Connection, Watcher
from .errors import GiveUp, LimitReached
from .world import World

Executor = Callable[[World], object]

LONGEST_ANSWER = 1_000_000
DEEPEST_ANSWER = 50
MOST_NESTS = 10_000
LONGEST_MESSAGE = 4_000


def play(
    load: Callable[[], Executor],
    scenario: str,
    changes: list[Any],
    *,
    watcher: Watcher = lambda: (0, ""),
    file: str | None = None,
) -> dict[str, Any]:
    """`load` gives the executor at each start. In the page, `file` is the name of its source."""
    connection = Connection(scenario, changes, watcher)
    while True:
        life, line = connection.life, 0
        try:
            ending = {"returned": _answer(load()(World(connection)))}
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not file:
                raise
            ending, line = _ending(error, file)
        if connection.limit:
            ending = {"error": connection.limit}
        if connection.limit or connection.life == life:
            break
    request = {"run": connection.run, "ending": ending, "line": line, "printed": watcher()[1]}
    return dict(_engine.ask("end", **request, wants_report=not file))


def _answer(returned: object) -> Any:
    if inspect.iscoroutine(returned):
        returned.close()
        raise TypeError("run has to be an ordinary function, and not an async one")
    text = json.dumps(returned, skipkeys=True, allow_nan=False, default=_engine.as_json)
    if len(text) > LONGEST_ANSWER:
        raise LimitReached("The answer is longer than the limit of 1 MB.")
    answer = json.loads(text)
    _check_nesting(answer)
    return answer


def _check_nesting(answer: object) -> None:
    level, count = [answer], 0
    for _ in range(DEEPEST_ANSWER + 1):
        nests = [value for value in level if isinstance(value, (list, dict))]
        count += len(nests)
        if count > MOST_NESTS:
            raise LimitReached("The answer has more than the limit of 10,000 lists and dicts.")
        if not nests:
            return
        level = []
        for nest in nests:
            level.extend(nest.values() if isinstance(nest, dict) else nest)
    raise LimitReached("The answer is nested deeper than the limit of 50.")


def _ending(error: BaseException, file: str | None) -> tuple[dict[str, Any], int]:
    report = traceback.TracebackException.from_exception(error)
    own = [frame for frame in report.stack if _is_theirs(frame.filename, file)]
    line = (own[-1].lineno or 0) if own and file else 0
    if isinstance(error, GiveUp):
        return {"gave_up": str(error)[:LONGEST_MESSAGE]}, line
    if isinstance(error, LimitReached):
        return {"error": str(error)}, line
    if isinstance(error, SyntaxError) and error.filename == file:
        line = error.lineno or 0
    report.stack = traceback.StackSummary.from_list(own[-8:])
    text = "".join(report.format(chain=False)).replace("replan.errors.", "replan.")
    # The marks under a line point at nothing once that line wraps.
    text = re.sub(r"(?m)^ +[~^]+\n", "", text)
    return {"error": text[-LONGEST_MESSAGE:].rstrip()}, line


def _is_theirs(name: str, file: str | None) -> bool:
    return name == file if file else not name.startswith(__file__.removesuffix("_playing.py"))
