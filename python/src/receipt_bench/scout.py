"""An Inspect Scout scanner sits an exam."""

from collections.abc import Awaitable

from inspect_scout import Scanner, Transcript, as_scorer

from .cases import Answer
from .checkers import Checker
from .inspect import scorer_as_checker
from .judges import Verdicts


def scanner_as_checker(
    scanner: Scanner[Transcript], verdicts: Verdicts[object], model: str | None = None
) -> Checker[Awaitable[Answer]]:
    """The scanner takes a whole transcript, and gets the messages and events that it declares."""
    return scorer_as_checker(as_scorer(scanner, metrics=[]), verdicts, model)
