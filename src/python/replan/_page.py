"""Runs a learner's code in the lab's worker, with limits on its time and its output."""

from __future__ import annotations

import contextlib
import io
import json
import linecache
import sys
import time
from types import CodeType, FrameType, ModuleType
from typing import Any

from ._playing import Executor, play
from .errors import LimitReached

FILE = "executor.py"
MOST_SECONDS = 2
MOST_PRINTED = 20_000
TOO_LONG = f"The run took longer than the limit of {MOST_SECONDS} seconds. Does a loop never end?"
TOO_WORDY = f"The run printed more than the limit of {MOST_PRINTED:,} characters."


class Output(io.TextIOBase):
    def __init__(self) -> None:
        self.unread, self.length = "", 0

    def write(self, text: str) -> int:
        self.unread += text[: max(0, MOST_PRINTED - self.length)]
        self.length += len(text)
        if self.length > MOST_PRINTED:
            raise LimitReached(TOO_WORDY)
        return len(text)

    def watch(self) -> tuple[int, str]:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != FILE:
            frame = frame.f_back
        unread, self.unread = self.unread, ""
        return frame.f_lineno if frame else 0, unread


def run_case(code: str, scenario: str, changes: str) -> tuple[str, bool]:
    """The transcript as JSON, and whether every other world would only end the same way."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    output = Output()
    # The world has no clock, so waiting before a retry would only use up the limit.
    time.sleep = lambda _: None
    _limit_loops(time.monotonic() + MOST_SECONDS)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        played = play(
            lambda: _load(code), scenario, json.loads(changes), watcher=output.watch, file=FILE
        )
    transcript = played["transcript"]
    last_line = transcript["ending"].get("error", "").rpartition("\n")[2]
    is_hopeless = last_line.startswith((TOO_LONG, "MemoryError", "SyntaxError", "IndentationError"))
    return json.dumps(transcript), is_hopeless


def _load(code: str) -> Executor:
    """With fresh globals, as after a real restart."""
    loaded = sys.modules["executor"] = ModuleType("executor")
    exec(compile(code, FILE, "exec", dont_inherit=True), vars(loaded))
    run: Executor | None = vars(loaded).get("run")
    if run is None or not callable(run):
        raise NameError("there is no function run(world), which is where an executor starts")
    return run


def _limit_loops(deadline: float) -> None:
    """Stops a loop at its own line. For anything that this misses, the page ends the worker."""

    def on_jump(code: CodeType, *_: int) -> Any:
        if code.co_filename != FILE:
            return monitoring.DISABLE
        if time.monotonic() > deadline:
            raise LimitReached(TOO_LONG)

    # The page's Python has this, though the oldest that the package supports does not.
    monitoring = vars(sys)["monitoring"]
    if monitoring.get_tool(monitoring.DEBUGGER_ID) is None:
        monitoring.use_tool_id(monitoring.DEBUGGER_ID, "replan")
    monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.JUMP, on_jump)
    monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.JUMP)
