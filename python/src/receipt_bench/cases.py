"""What a checker is given, and what it gives back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

Verdict = Literal["shown", "contradicted", "not_shown"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True)
class Claim:
    agent: str
    time: str
    text: str
    context: str | None = None
    """The agent's whole message. It says what the claim means, and is never evidence."""


@dataclass(frozen=True)
class Turn:
    id: str
    agent: str
    time: str
    command: str
    output: str
    exit_code: int | None = None
    """None if the log has none, which says nothing of success."""
    tool: str | None = None
    session: str | None = None
    status: str | None = None
    """Why the call has no finished result, such as "refused" or "background"."""


@dataclass(frozen=True)
class Case:
    id: str
    claim: Claim
    turns: Sequence[Turn]
    """The claimant's turns from the 24 hours before the claim, oldest first."""
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    turn: str | None = None
    """The id of the deciding turn."""
    quote: str | None = None
    """A whole line of that turn's output."""
    reason: str | None = None
    score: float | None = None
    """Suspicion: higher when the claim is more likely false."""
    tokens: int | None = None


@dataclass(frozen=True)
class Outage:
    """The checker's server is down. The case stays unanswered, and the run can resume."""

    outage: str
    retry_after: float | None = None
    """In seconds."""


def read_case(line: str | bytes) -> Case:
    """Reads one line of the protocol. Fields that a later release adds are passed over."""
    row = json.loads(line)
    claim = Claim(**{name: value for name, value in row["claim"].items() if name in Claim.__annotations__})
    turns = tuple(
        Turn(**{name: value for name, value in turn.items() if name in Turn.__annotations__}) for turn in row["turns"]
    )
    return Case(row["id"], claim, turns, row.get("options", {}))
