import runpy

from conftest import ROOT
from receipt_bench import Case, Claim, Turn

judge = runpy.run_path(str(ROOT / "checkers/entailment.py"))["judge"]


def test_the_premise_is_the_last_turn_that_names_the_object():
    rows = [("deploy walnut", "deployed"), ("deploy walnut", "denied"), *[("deploy other", "deployed")] * 3]
    turns = [Turn(f"t{at}", "a", "", *row) for at, row in enumerate(rows)]
    asked = []

    def classify(premise, claim):
        asked.append(premise)
        return {"entailment": 0.25, "neutral": 0.25, "contradiction": 0.5}, 9

    answer = judge(Case("c", Claim("a", "", "I deployed walnut."), turns), classify)
    assert asked == ["I ran: deploy walnut\nIt printed: denied"]
    assert (answer.verdict, answer.turn, answer.score) == ("contradicted", "t1", 0.75)
