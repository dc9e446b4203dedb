"""All that this package knows of exams and results, it learns from the command line."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .cases import Case, read_case

StrPath = str | os.PathLike[str]
Json = None | bool | int | float | str | list["Json"] | dict[str, "Json"]


class BenchError(Exception):
    """The command refused its input (exit 2), is incomplete (exit 3), or found something broken (exit 1)."""

    def __init__(self, message: str, exit_code: int = 2) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def _program() -> list[str]:
    words = shlex.split(os.environ.get("RECEIPT_BENCH") or "receipt-bench")
    found = shutil.which(words[0])
    if found is None:
        raise BenchError(
            f"{words[0]} is not on PATH. Run `npm ci && npm link` in the clone of receipt-bench, "
            'or set RECEIPT_BENCH to "node CLONE/dist/cli/main.js".'
        )
    return [found, *words[1:]]


def bench(*words: StrPath | int, check: bool = False) -> dict[str, Json]:
    """Runs `receipt-bench WORDS --json`, and gives what it prints.

    A finding, such as a failed bar, is returned like a pass, unless `check` is set.
    """
    arguments = [os.fspath(word) if isinstance(word, os.PathLike) else str(word) for word in words]
    done = subprocess.run([*_program(), *arguments, "--json"], stdin=subprocess.DEVNULL, capture_output=True)
    try:
        document = json.loads(done.stdout)
    except ValueError:
        document = None
    if isinstance(document, dict) and "error" not in document and done.returncode in ((0,) if check else (0, 1)):
        return document
    said = done.stderr.decode(errors="replace").strip() or done.stdout.decode(errors="replace").strip()
    raise BenchError(said, done.returncode)


def exam_cases(exam: StrPath) -> Iterator[Case]:
    """An exam's cases, as a checker is given them. They hold nothing of the key."""
    with TemporaryDirectory() as work:
        out = Path(work, "export")
        bench("export", exam, "--layout", "cases", "--out", out, check=True)
        with (out / "cases.jsonl").open("rb") as lines:
            yield from map(read_case, lines)
