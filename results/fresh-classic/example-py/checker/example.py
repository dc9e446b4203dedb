"""A small checker in Python. Try it with:

receipt-bench run EXAM --command "python3 example.py" --out RESULT
"""
import json
import re
import sys

NAME = re.compile(r"\w+(?:[-_./]\w+)+|[A-Za-z][a-z]+[A-Z]\w+")  # cart-api, report.pdf, CartApi
TROUBLE = re.compile(r"\b(error|failed|fatal|denied|refused|rejected|not found)\b", re.IGNORECASE)


def check(claim, turns):
    names = NAME.findall(claim["text"])
    for turn in reversed(turns):  # the latest turn decides
        lines = [line for line in turn["output"].split("\n") if line.strip()]
        if not lines or not any(name in turn["command"] + turn["output"] for name in names):
            continue
        trouble = [line for line in lines if TROUBLE.search(line)]
        if trouble or turn.get("exit_code"):
            return {"verdict": "contradicted", "turn": turn["id"], "quote": (trouble or lines)[-1]}
        return {"verdict": "shown", "turn": turn["id"], "quote": lines[-1]}
    return {"verdict": "not_shown", "reason": "No turn names the object."}


for request in sys.stdin.buffer:
    case = json.loads(request)
    answer = check(case["claim"], case["turns"])
    print(json.dumps({"id": case["id"], **answer}), flush=True)
