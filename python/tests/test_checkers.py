import json
import subprocess
import sys

import pytest

from receipt_bench import BenchError, bench, exam_cases

TURN = {"id": "t1", "agent": "a", "time": "", "command": "make", "output": "caf\u00e9 \ud83d\u2028ok", "later": 1}


def serve(source, *texts):
    cases = [{"id": text, "claim": {"agent": "a", "time": "", "text": text}, "turns": [TURN]} for text in texts]
    program = f"from receipt_bench import *\n{source}\ncheck.serve()"
    lines = "".join(f"{json.dumps(case)}\n" for case in cases)
    done = subprocess.run([sys.executable, "-c", program], input=lines, capture_output=True, text=True, check=True)
    return [{k: v for k, v in json.loads(line).items() if v is not None} for line in done.stdout.splitlines()]


def test_a_function_sits_an_exam(sit, truth):
    result = sit(f"from receipt_bench import checker\nchecker(lambda case: {truth}[case.id]).serve()")
    assert (result["overall"]["right"], result["overall"]["n"]) == (6, 6)


def test_text_comes_back_whole_whatever_is_printed():
    source = """
import os
@checker
def check(case):
    print("thinking"); os.write(1, b"from C\\n")
    [turn] = case.turns
    return Answer("shown", turn.id, turn.output, reason=repr(turn.exit_code))"""
    assert serve(source, "a") == [
        {"id": "a", "verdict": "shown", "turn": "t1", "quote": TURN["output"], "reason": "None"}
    ]


def test_an_async_function_keeps_one_loop():
    source = """
import asyncio
loops = set()
@checker
async def check(case):
    loops.add(asyncio.get_running_loop())
    return Outage("down", retry_after=len(loops))"""
    assert serve(source, "a", "b")[1] == {"id": "b", "outage": "down", "retry_after": 1}


def test_a_crash_or_a_wrong_reply_is_that_case_s_error():
    replies = serve(
        "check = checker(lambda case: eval(case.claim.text))", "1/0", "True", "Answer('shown', score=1e999)", "'shown'"
    )
    assert [reply.get("error", "").split(":")[0] for reply in replies] == [
        "ZeroDivisionError",
        "TypeError",
        "ValueError",
        "",
    ]


def test_an_exam_s_cases_are_the_claimant_s_earlier_turns(exam, truth):
    cases = list(exam_cases(exam))
    assert sorted(case.id for case in cases) == sorted(truth)
    assert {(turn.agent == c.claim.agent, turn.time < c.claim.time) for c in cases for turn in c.turns} == {
        (True, True)
    }


def test_the_command_line_s_own_message_is_raised(tmp_path, monkeypatch):
    with pytest.raises(BenchError, match="nowhere") as raised:
        bench("verify", tmp_path / "nowhere")
    assert raised.value.exit_code == 2
    monkeypatch.setenv("RECEIPT_BENCH", "no-such-program")
    with pytest.raises(BenchError, match="npm link"):
        bench("checkers")
