"""Turns a function into a program for `receipt-bench run --command`."""

import asyncio
import json
import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import asdict
from typing import Generic, TypeVar

from .cases import VERDICTS, Answer, Case, Outage, Verdict, read_case

Reply = Answer | Outage | Verdict
Returned = TypeVar("Returned", bound=Reply | Awaitable[Reply])


class Checker(Generic[Returned]):
    """The function itself, which can still be called in a test, and `serve` to put it before the bench."""

    def __init__(self, check: Callable[[Case], Returned]) -> None:
        self._check = check

    def __call__(self, case: Case) -> Returned:
        return self._check(case)

    def serve(self) -> None:
        """Answers each case on stdin until it closes. From here on, whatever is printed goes to stderr."""
        sys.stdout.flush()
        # Native libraries and child processes print too, so the descriptor itself is moved.
        answers = os.fdopen(os.dup(1), "w", encoding="ascii")
        os.dup2(2, 1)
        # One loop for all cases, because async clients stay bound to the loop of their first call.
        with answers, closing(asyncio.new_event_loop()) as loop:
            for line in sys.stdin.buffer:
                case = read_case(line)
                print(self._reply_line(case, loop), file=answers, flush=True)

    def _reply_line(self, case: Case, loop: asyncio.AbstractEventLoop) -> str:
        """An exception is that case's error. The process lives on, since it may have been slow to start."""
        try:
            returned: object = self._check(case)
            reply = loop.run_until_complete(returned) if isinstance(returned, Awaitable) else returned
            return json.dumps({"id": case.id, **_fields_of(reply)}, allow_nan=False, default=_plain_number)
        except Exception as error:
            traceback.print_exc()
            return json.dumps({"id": case.id, "error": f"{type(error).__name__}: {error}"})


def _fields_of(reply: object) -> dict[str, object]:
    if isinstance(reply, Answer | Outage):
        return asdict(reply)
    if isinstance(reply, str) and reply in VERDICTS:
        return {"verdict": reply}
    raise TypeError(f"a checker returns an Answer, an Outage or one of {VERDICTS}, and not {reply!r}")


def _plain_number(value: object) -> object:
    """NumPy's and PyTorch's numbers are not Python's, but give one."""
    item = getattr(value, "item", None)
    if item is None:
        raise TypeError(f"{value!r} cannot be written as JSON")
    return item()


def checker(check: Callable[[Case], Returned]) -> Checker[Returned]:
    """Makes a checker of a function, sync or async, that takes a `Case`."""
    return Checker(check)
