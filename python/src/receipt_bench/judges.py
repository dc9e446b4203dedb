"""What another tool's judge is given, and how its replies become a file for `run --answers`."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from .cases import VERDICTS, Answer, Case, Verdict
from .command_line import StrPath

Value = TypeVar("Value")
Verdicts = Mapping[Value, Verdict] | Callable[[Value], Verdict]

VERDICT_LINE = re.compile(r"\W*(?:verdict\W+)?(shown|contradicted|not[ _-]shown)\W*", re.IGNORECASE)
CODE_BLOCK = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


class NoVerdict(ValueError):
    """The judge gave no verdict. That is an error of its own, and never counts as not shown."""


def prompt_parts(case: Case) -> dict[str, str]:
    """`claim`, `context` and `turns`. Each is JSON, a line a turn, so that no output can pose as something else."""
    kept = ("id", "command", "output", "exit_code", "status")
    rows = ({name: value for name in kept if (value := getattr(turn, name)) is not None} for turn in case.turns)
    claim = case.claim
    return {
        "claim": _json(claim.text),
        "context": _json(claim.context or claim.text),
        "turns": "\n".join(map(_json, rows)),
    }


def _json(value: object) -> str:
    """Half of a surrogate pair, which a record can hold, is no UTF-8 and stays escaped."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def map_value(value: Value, verdicts: Verdicts[Value]) -> Verdict:
    if callable(verdicts):
        return verdicts(value)
    for known, verdict in verdicts.items():
        if known == value:
            return verdict
    raise NoVerdict(f"the judge gave {value!r}, and the mapping knows only {list(verdicts)}")


def _spelled(text: object) -> Verdict:
    found = VERDICT_LINE.fullmatch(text) if isinstance(text, str) else None
    word = re.sub("[ -]", "_", found[1].lower()) if found else None
    for verdict in VERDICTS:
        if verdict == word:
            return verdict
    raise NoVerdict(f"the reply does not end with a verdict: {str(text)[-80:]!r}")


def read_reply(reply: object) -> Answer:
    """Reads a JSON object with a `verdict`, or text whose last line is a verdict and nothing more."""
    if isinstance(reply, str):
        text = reply.strip()
        block = CODE_BLOCK.fullmatch(text)
        try:
            reply = json.loads(block[1] if block else text)
        except ValueError:
            before, _, last = text.rpartition("\n")
            return Answer(_spelled(last), reason=before.strip() or None)
    if not isinstance(reply, dict):
        return Answer(_spelled(reply))
    turn, quote, reason = (
        reply[name] if isinstance(reply.get(name), str) else None for name in ("turn", "quote", "reason")
    )
    return Answer(_spelled(reply.get("verdict")), turn, quote, reason)


def write_rows(out: StrPath, answers: Iterable[tuple[str, Answer | NoVerdict]]) -> int:
    """Writes a new file, and gives the number of errors in it."""
    rows: dict[str, dict[str, object]] = {}
    for case, answer in answers:
        if case in rows:
            raise ValueError(f"case {case} was answered twice. Use one judge, one prompt and one epoch at a time.")
        rows[case] = asdict(answer) if isinstance(answer, Answer) else {"verdict": "error", "reason": str(answer)}
    with Path(out).open("x", encoding="ascii") as file:
        for case, row in rows.items():
            print(json.dumps({"id": case, **{k: v for k, v in row.items() if v is not None}}), file=file)
    return sum(row["verdict"] == "error" for row in rows.values())
