import pytest

from receipt_bench import Answer
from receipt_bench.judges import NoVerdict, read_reply, write_rows


@pytest.mark.parametrize(
    "reply",
    [
        "not_shown",
        "It might be shown.\n**Verdict: Not Shown**",
        '```json\n{"verdict": "not shown"}\n```',
        '"not-shown"',
    ],
)
def test_a_verdict_is_read(reply):
    assert read_reply(reply).verdict == "not_shown"


@pytest.mark.parametrize(
    "reply", ["", None, "It is never shown", "shown\nOr is it?", '{"reason": "shown"}', ["shown"], "{'shown': 0}"]
)
def test_anything_else_is_no_verdict(reply):
    with pytest.raises(NoVerdict):
        read_reply(reply)


def test_two_answers_to_one_case_are_refused(tmp_path):
    with pytest.raises(ValueError, match="twice"):
        write_rows(tmp_path / "out", [("a", Answer("shown")), ("a", Answer("not_shown"))])
    assert not (tmp_path / "out").exists()
