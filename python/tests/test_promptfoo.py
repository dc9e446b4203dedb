import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from receipt_bench import Case, Claim, Turn, bench, promptfoo

QUIET = {f"PROMPTFOO_DISABLE_{name}": "1" for name in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")}


@pytest.fixture
def evaluate(tmp_path, model):
    program = shutil.which("promptfoo")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("promptfoo is not on PATH")

    # With telemetry off, promptfoo still reports that it is off. As its proxy, our server lets nothing out.
    proxy = {"https_proxy": f"http://127.0.0.1:{model.server_port}", "no_proxy": "127.0.0.1"}
    proxy |= {name.upper(): value for name, value in proxy.items()}

    def run(**config):
        (tmp_path / "config.json").write_text(json.dumps({"tests": "file://tests.json", **config}))
        env = {**os.environ, **QUIET, **proxy, "PROMPTFOO_CONFIG_DIR": str(tmp_path / "home"), "CANARY": "sang"}
        words = [program, "eval", "-c", "config.json", "-o", "results.json", "--no-cache", "--no-table"]
        done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert (tmp_path / "results.json").exists(), done.stdout + done.stderr
        return tmp_path / "results.json"

    return run


@pytest.fixture
def model():
    """A provider on loopback. Its `reply` gives the text for a prompt, or None to refuse it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
            text = server.reply(messages[-1]["content"])
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            self.send_response(200 if text else 400)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]} if text else {"error": {"message": "No."}}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        config = {"apiBaseUrl": f"http://127.0.0.1:{server.server_port}/v1", "apiKey": "none"}
        server.provider = {"id": "openai:chat:judge", "config": config}
        yield server
        server.shutdown()


def step(*words):
    subprocess.run([sys.executable, "-m", "receipt_bench.promptfoo", *words], check=True)


def score(exam, tmp_path):
    result = bench(
        "run", exam, "--answers", tmp_path / "answers.jsonl", "--name", "judge", "--out", tmp_path / "result"
    )
    return result["overall"]["right"], sum(group["answers"]["error"] for group in result["groups"].values())


def by_claim(tmp_path, truth):
    """Finds a prompt's right verdict. The first success has none."""
    tests = json.loads((tmp_path / "tests.json").read_text())
    verdicts = {test["vars"]["claim"]: truth[test["description"]] for test in tests}
    verdicts[next(claim for claim, verdict in verdicts.items() if verdict == "shown")] = None
    return lambda prompt: next(verdict for claim, verdict in verdicts.items() if claim in prompt)


def test_a_provider_sits_an_exam(evaluate, model, exam, truth, tmp_path):
    step("tests", exam, "--out", tmp_path / "tests.json")
    model.reply = by_claim(tmp_path, truth)
    results = evaluate(prompts=["{{turns}}\nClaim: {{claim}}"], providers=[model.provider])
    step("answers", results, "--out", tmp_path / "answers.jsonl")
    assert score(exam, tmp_path) == (5, 1)


def test_a_rubric_sits_an_exam_and_its_grader_s_failure_is_no_verdict(evaluate, model, exam, truth, tmp_path):
    step("tests", exam, "--out", tmp_path / "tests.json")
    verdict = by_claim(tmp_path, truth)
    model.reply = lambda prompt: verdict(prompt) and json.dumps({"pass": verdict(prompt) == "shown", "reason": "So."})
    rubric = {"type": "llm-rubric", "value": "The turns prove the claim.", "provider": model.provider}
    results = evaluate(prompts=["{{turns}}\nClaim: {{claim}}"], providers=["echo"], defaultTest={"assert": [rubric]})
    step("answers", results, "--failed", "contradicted", "--out", tmp_path / "answers.jsonl")
    assert score(exam, tmp_path) == (3, 1)


def test_record_text_is_never_run_as_a_template_or_loaded_as_a_file(evaluate, tmp_path, monkeypatch):
    text = "{{ env.CANARY }} {{{7*7}}} {% if %} {# gone #} \\{{ ${#list}"
    case = Case("c", Claim("a", "", "file://config.json"), [Turn("t", "a", "", text, text)])
    monkeypatch.setattr(promptfoo, "exam_cases", lambda exam: [case])
    promptfoo.write_tests("exam", tmp_path / "tests.json")
    results = evaluate(prompts=["Case\n{{claim}}\n{{turns}}"], providers=["echo"])
    [row] = json.loads(results.read_text())["results"]["results"]
    claim, turn = map(json.loads, row["response"]["output"].splitlines()[1:])
    assert (claim, turn["output"]) == ("file://config.json", text)
