"""A promptfoo provider or rubric sits an exam: `python -m receipt_bench.promptfoo tests|answers …`."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .cases import VERDICTS, Answer, Case, Verdict
from .command_line import BenchError, StrPath, exam_cases
from .judges import NoVerdict, Verdicts, map_value, prompt_parts, read_reply, write_rows

# promptfoo runs a variable as a template, and loads one that starts with file://. Record text must do neither.
TEMPLATE_MARK = re.compile(r"\{(?=[{%#])|(?<=#)\}")
# Its `failureReason` when the provider failed, as against an assertion.
PROVIDER_ERROR = 2


def _test_of(case: Case) -> dict[str, object]:
    parts = prompt_parts(case)
    inert = {name: TEMPLATE_MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text) for name, text in parts.items()}
    return {"description": case.id, "vars": inert, "metadata": {"receipt_bench_case": case.id}}


def write_tests(exam: StrPath, out: StrPath) -> int:
    """Writes a test for each case, and gives their number. Each variable is JSON, and `turns` is a line a turn."""
    tests = [_test_of(case) for case in exam_cases(exam)]
    with Path(out).open("x", encoding="ascii") as file:
        json.dump(tests, file, indent=1)
    return len(tests)


def _answers(results: StrPath, verdicts: Verdicts[bool] | None) -> Iterator[tuple[str, Answer | NoVerdict]]:
    for row in json.loads(Path(results).read_bytes())["results"]["results"]:
        case = row["testCase"]["metadata"]["receipt_bench_case"]
        response, grading = row.get("response") or {}, row.get("gradingResult") or {}
        parts = grading.get("componentResults") or []
        try:
            if row.get("failureReason") == PROVIDER_ERROR or response.get("error"):
                raise NoVerdict(row.get("error") or response["error"])
            if verdicts is None:
                if response.get("finishReason") == "length":
                    raise NoVerdict("the reply was cut off")
                yield (
                    case,
                    replace(read_reply(response.get("output")), tokens=response.get("tokenUsage", {}).get("total")),
                )
            elif not parts:
                raise ValueError(f"{results}: no assertion graded case {case}. Add one under defaultTest.")
            elif any(part.get("metadata", {}).get("graderError") for part in parts):
                raise NoVerdict(grading["reason"])
            else:
                tokens = grading.get("tokensUsed", {}).get("total") or None
                yield case, Answer(map_value(grading["pass"], verdicts), reason=grading["reason"], tokens=tokens)
        except NoVerdict as error:
            yield case, error


def write_answers(results: StrPath, out: StrPath, verdicts: Verdicts[bool] | None = None) -> int:
    """Writes the file for `run --answers` from promptfoo's JSON output, and gives the number of errors in it.

    The verdict is read from the provider's output, or with `verdicts`, from whether the assertions passed.
    """
    try:
        answers = list(_answers(results, verdicts))
    except (KeyError, TypeError, json.JSONDecodeError) as error:
        raise ValueError(f"{results} is not what `promptfoo eval -o FILE.json` writes for an exam's tests") from error
    return write_rows(out, answers)


def main() -> None:
    parser = argparse.ArgumentParser("python -m receipt_bench.promptfoo")
    steps = parser.add_subparsers(dest="step", required=True)
    tests = steps.add_parser("tests", help="write an exam's cases as promptfoo tests")
    tests.add_argument("exam")
    answers = steps.add_parser("answers", help="turn promptfoo's results into a file for run --answers")
    answers.add_argument("results")
    answers.add_argument("--failed", choices=VERDICTS, help="for a rubric: a pass is shown, and a fail is this")
    for step in (tests, answers):
        step.add_argument("--out", required=True)
    given = parser.parse_args()
    try:
        if given.step == "tests":
            print(f"Wrote {write_tests(given.exam, given.out)} tests to {given.out}.")
        else:
            verdicts: dict[bool, Verdict] = {True: "shown", False: given.failed}
            errors = write_answers(given.results, given.out, verdicts if given.failed else None)
            print(f"Wrote {given.out}. Cases with no verdict, which count as errors: {errors}.")
    except (BenchError, OSError, ValueError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
