"""Results, audits and studies as pandas data frames. Each is verified before it is read."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import pandas as pd

from .command_line import Json, StrPath, bench

INTERVAL_ENDS = ("low", "high")


def _verified(path: StrPath) -> Path:
    bench("verify", path, check=True)
    return Path(path) if Path(path).is_dir() else Path(path).parent


def _flat(row: dict[str, Json], prefix: str = "") -> dict[str, Json]:
    """`{"a": {"interval": [0, 1]}}` becomes `a.interval.low` and `a.interval.high`."""
    cells: dict[str, Json] = {}
    for name, value in row.items():
        if name.endswith("interval") and isinstance(value, list):
            value = dict(zip(INTERVAL_ENDS, value, strict=True))
        cells |= _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return cells


def _frame(rows: Iterable[dict[str, Json]]) -> pd.DataFrame:
    return pd.DataFrame([_flat(row) for row in rows])


def _read_table(path: Path) -> pd.DataFrame:
    """A hash such as 123456789e12 is no number, and a checker named "None" is not missing."""
    names = dict.fromkeys(("id", "identity", "cluster", "checker", "exam"), str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])


def results(*folders: StrPath) -> pd.DataFrame:
    """A row a result: its status, and each group's counts and interval."""
    rows = []
    for folder in map(_verified, folders):
        result = json.loads((folder / "result.json").read_bytes())
        figures = {name: result[name] for name in ("seal", "status", "failures_shown", "overall", "groups")}
        rows.append({"result": str(folder), "checker": result["name"], **figures})
    return _frame(rows)


def cases(*folders: StrPath) -> pd.DataFrame:
    """A row for each case of each result: its group, kind and verdict, and whether that was right."""
    frames = []
    for folder in map(_verified, folders):
        result = json.loads((folder / "result.json").read_bytes())
        frame = _read_table(folder / "cases.csv")
        about = pd.DataFrame({"result": str(folder), "checker": result["name"], "seal": result["seal"]}, frame.index)
        frames.append(pd.concat([about, frame], axis="columns"))
    return pd.concat(frames, ignore_index=True)


def audit(folder: StrPath) -> pd.DataFrame:
    """A row a claim: who made it, its verdict and the evidence."""
    lines = (_verified(folder) / "claims.jsonl").read_bytes().splitlines()
    return _frame(map(json.loads, lines)).drop(columns=["format", "version"], errors="ignore")


def study(folder: StrPath, table: Literal["table", "cases", "pairs"] = "table") -> pd.DataFrame:
    """A row for each checker and exam, pooled over seeds; or each answer; or each pair of checkers."""
    return _read_table(_verified(folder) / "report" / f"{table}.csv")
