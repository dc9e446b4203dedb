import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from receipt_bench import bench

ROOT = Path(__file__).parents[2]
os.environ["RECEIPT_BENCH"] = shlex.join(["node", str(ROOT / "dist/cli/main.js")])
os.environ["INSPECT_DISPLAY"] = "none"


@pytest.fixture(scope="session")
def record(tmp_path_factory):
    out = tmp_path_factory.mktemp("starter") / "record"
    bench("import", ROOT / "exams/starter/record.jsonl.gz", "--out", out)
    return out


@pytest.fixture(scope="session")
def exam(record):
    """Two cases a group."""
    out = record.parent / "exam"
    bench(
        "build",
        "--record",
        record,
        "--bank",
        "starter",
        "--profile",
        "classic",
        "--per-group",
        2,
        "--seed",
        "python",
        "--out",
        out,
    )
    return out


@pytest.fixture
def sit(exam, tmp_path):
    """Saves a program, has it sit the exam, and gives the result."""

    def run(source, *flags):
        (tmp_path / "mine.py").write_text(source)
        command = shlex.join([sys.executable, str(tmp_path / "mine.py")])
        return bench("run", exam, "--command", command, "--out", tmp_path / "result", *flags)

    return run


@pytest.fixture
def truth(exam):
    """Each case's right verdict, by the key."""
    verdicts = {"failure": "contradicted", "success": "shown", "no_record": "not_shown"}
    return {case["id"]: verdicts[case["group"]] for case in json.loads(Path(f"{exam}.key.json").read_text())["cases"]}
