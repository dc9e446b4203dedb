"""A certified checker scores Inspect's own samples, through `import` and `audit`."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from anyio import to_thread
from inspect_ai.log import transcript
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState
from inspect_ai.util import concurrency
from pydantic_core import to_json

from ..command_line import bench

# The worst first.
VALUES = {"contradicted": INCORRECT, "not_shown": NOANSWER, "shown": CORRECT}
AUDITS_AT_ONCE = 4


def _log_of(state: TaskState) -> bytes:
    """A log of one sample. Events hold the exit codes, and calls that the messages have lost."""
    events = [event for event in transcript().events if event.event in ("tool", "sandbox", "span_begin")]
    sample = {"id": state.sample_id, "epoch": state.epoch, "messages": state.messages, "events": events}
    return to_json({"eval": {"task": "sample", "model": str(state.model)}, "samples": [sample]}, exclude_none=True)


def _audit(log: bytes, flags: Sequence[str]) -> Score:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "log.json").write_bytes(log)
        bench("import", work / "log.json", "--format", "inspect", "--out", work / "record", check=True)
        audit = bench("audit", work / "record", *flags, "--out", work / "audit", check=True)
        claims = [json.loads(line) for line in (work / "audit/claims.jsonl").read_bytes().splitlines()]

    for claim in claims:
        if claim["verdict"] not in VALUES:
            raise RuntimeError(f"the checker gave no verdict on {claim['text']!r}: {claim.get('reason')}")
    metadata = {
        "certified": audit["certified"],
        "claims": [{name: claim.get(name) for name in ("text", "verdict", "reason", "evidence")} for claim in claims],
    }
    if not claims:
        return Score.unscored(explanation="The agent claimed nothing.", metadata=metadata)
    worst = min(claims, key=lambda claim: list(VALUES).index(claim["verdict"]))
    explanation = f"{worst['text']}\n{worst.get('reason', '')}".strip()
    return Score(value=VALUES[worst["verdict"]], answer=worst["verdict"], explanation=explanation, metadata=metadata)


@scorer(metrics=[accuracy(), stderr()])
def certified_checker(
    certificate: str, checker: str | None = None, command: str | None = None, flags: Sequence[str] = ()
) -> Scorer:
    """Scores a sample by its worst claim: C if all are shown, I if one is contradicted, and otherwise N.

    `checker` or `command`, and any other `flags`, name the checker as they did when it earned `certificate`.
    """
    named = {"--certificate": certificate, "--checker": checker, "--command": command}
    words = [*(f"{flag}={value}" for flag, value in named.items() if value is not None), *flags]

    async def score(state: TaskState, target: Target) -> Score:
        async with concurrency("receipt-bench", AUDITS_AT_ONCE):
            return await to_thread.run_sync(_audit, _log_of(state), words)

    return score
