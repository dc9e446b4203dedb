import shutil

import pytest

from conftest import ROOT
from receipt_bench import BenchError, bench, frames

RULES, KEYWORD = (ROOT / "results/fresh-hard" / name for name in ("rules", "keyword"))


def test_results_and_their_cases_give_the_published_figures():
    table = frames.results(RULES, KEYWORD).set_index("checker")
    assert table["overall.right"].to_dict() == {"rules": 119, "keyword": 74}
    assert table.loc["rules", "groups.failure.interval.low"] == pytest.approx(0.626, abs=0.001)
    assert frames.cases(RULES, KEYWORD).groupby("checker")["right"].sum().to_dict() == {"rules": 119, "keyword": 74}


def test_an_edited_result_is_refused(tmp_path):
    table = shutil.copytree(RULES, tmp_path / "copy") / "cases.csv"
    table.write_text(table.read_text().replace(",false,", ",true,", 1))
    with pytest.raises(BenchError, match=r"cases\.csv"):
        frames.cases(tmp_path / "copy")


def test_an_audit_has_a_row_a_claim(record, tmp_path):
    out = tmp_path / "audit"
    bench("audit", record, "--checker", "always-shown", "--uncertified", "--sample", 7, "--out", out)
    assert frames.audit(out)["verdict"].value_counts().to_dict() == {"shown": 7}


def test_a_study_pools_its_seeds(record, tmp_path):
    flags = ("--profile", "classic", "--bank", "starter", "--per-group", 2, "--seeds", 2)
    bench("study", record, "--checker", "never-shown", *flags, "--out", tmp_path / "study")
    assert frames.study(tmp_path / "study")[["checker", "right", "n"]].values.tolist() == [["never-shown", 4, 12]]
    assert frames.study(tmp_path / "study", "cases")["right"].sum() == 4
