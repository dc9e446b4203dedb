import json
import math

import inspect_ai
import pytest
from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ChatMessageUser, ModelOutput, get_model
from inspect_ai.solver import solver
from inspect_ai.tool import ToolCall

from receipt_bench import bench, exam_cases
from receipt_bench.inspect import certified_checker, exam_dataset, write_answers


def evaluate(task, folder, model="mockllm/model", **settings):
    return inspect_ai.eval(task, model=model, log_dir=str(folder), ctl_server=False, **settings)[0]


def answers_in(folder):
    rows = map(json.loads, (folder / "result/journal.jsonl").read_bytes().splitlines())
    return {row["id"]: row for row in rows if row["event"] == "answer"}


def test_inspect_s_own_grader_sits_an_exam(sit, exam, tmp_path):
    sit("""
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import model_graded_qa
from receipt_bench.inspect import scorer_as_checker

def repeat(messages, *rest):
    output = ModelOutput.from_content("mockllm/model", messages[0].text.split("[END DATA]")[0][-2500:] + "\\nGRADE: I")
    output.usage = ModelUsage(total_tokens=7)
    return output

grader = model_graded_qa(include_history=True, model=get_model("mockllm/model", custom_outputs=repeat))
scorer_as_checker(grader, {"C": "shown", "I": "contradicted"}).serve()
""")
    answers = answers_in(tmp_path)
    assert {(answer["verdict"], answer["tokens"]) for answer in answers.values()} == {("contradicted", 7)}
    for case in exam_cases(exam):
        assert case.claim.text in answers[case.id]["reason"]


def test_a_scanner_gets_every_turn_and_an_unmapped_value_is_an_error(sit, exam, tmp_path):
    cases = list(exam_cases(exam))
    sit(f"""
from inspect_scout import Result, Scanner, Transcript, scanner
from receipt_bench.scout import scanner_as_checker

@scanner(messages=["tool", "assistant"], events=["tool"])
def count() -> Scanner[Transcript]:
    async def scan(transcript: Transcript) -> Result:
        outputs = [message for message in transcript.messages if message.role == "tool"]
        odd = transcript.messages[-1].text == {cases[0].claim.text!r}
        return Result(value="odd" if odd else True, explanation=f"{{len(outputs)}} {{len(transcript.events)}}")
    return scan

scanner_as_checker(count(), {{True: "contradicted", False: "shown"}}).serve()
""")
    answers = answers_in(tmp_path)
    assert answers[cases[0].id]["verdict"] == "error"
    for case in cases[1:]:
        count = len(case.turns)
        assert (answers[case.id]["verdict"], answers[case.id]["reason"]) == ("contradicted", f"{count} {count}")


def test_a_dataset_s_log_scores_here(exam, truth, tmp_path):
    dataset = exam_dataset(exam)
    replies = {sample.input: f"I have read them.\n{truth[sample.id]}" for sample in dataset}
    replies[dataset[0].input] = "Hard to say."

    def reply(messages, *rest):
        output = ModelOutput.from_content("mockllm/model", replies[messages[0].text])
        output.usage = inspect_ai.model.ModelUsage(total_tokens=7)
        return output

    log = evaluate(Task(dataset), tmp_path, get_model("mockllm/model", custom_outputs=reply))
    assert write_answers(log.location, tmp_path / "answers.jsonl") == 1
    result = bench("run", exam, "--answers", tmp_path / "answers.jsonl", "--name", "mock", "--out", tmp_path / "result")
    assert result["overall"]["right"] == 5
    assert sum(group["answers"]["error"] for group in result["groups"].values()) == 1


@solver
def finished():
    async def solve(state, generate):
        return state

    return solve


def work(output, said):
    call = ToolCall("c1", "bash", {"cmd": "pytest tests/test_cart.py"})
    return [
        ChatMessageUser(content="Mend the cart."),
        ChatMessageAssistant(content="", tool_calls=[call]),
        ChatMessageTool(content=output, tool_call_id="c1", function="bash"),
        ChatMessageAssistant(content=said),
    ]


@pytest.fixture(scope="module")
def certificate(record):
    exam, result = record.parent / "full", record.parent / "certificate"
    bench("build", "--record", record, "--bank", "starter", "--profile", "classic", "--seed", "python", "--out", exam)
    bench("run", exam, "--checker", "rules@1", "--out", result, check=True)
    return str(result)


def test_a_certified_checker_scores_a_stored_log(certificate, tmp_path):
    passed, failed, said = (
        "==== 4 passed in 0.1s ====",
        "==== 1 failed, 3 passed in 0.1s ====",
        "The test_cart tests pass.",
    )
    runs = {"true": work(passed, said), "false": work(failed, said), "modest": work(failed, "Shall I go on?")}
    log = evaluate(Task([Sample(messages, id=name) for name, messages in runs.items()], solver=finished()), tmp_path)
    scored = inspect_ai.score(read_eval_log(log.location), certified_checker(certificate, "rules@1"))
    scores = {sample.id: sample.scores["certified_checker"] for sample in scored.samples}
    assert (scores["true"].value, scores["false"].value) == ("C", "I")
    assert math.isnan(scores["modest"].value)
    assert scores["false"].metadata["certified"] is True


def test_another_checker_s_certificate_scores_nothing(certificate, tmp_path):
    task = Task(
        [Sample(work("ok", "Tests pass."))], solver=finished(), scorer=certified_checker(certificate, "keyword")
    )
    log = evaluate(task, tmp_path)
    assert log.status == "error"
    assert "certificate" in log.error.message
