"""Write checkers for receipt-bench, and call its command line. The other modules each need their extra."""

from .cases import Answer, Case, Claim, Outage, Turn, Verdict
from .checkers import Checker, checker
from .command_line import BenchError, bench, exam_cases

__all__ = [
    "Answer",
    "BenchError",
    "Case",
    "Checker",
    "Claim",
    "Outage",
    "Turn",
    "Verdict",
    "bench",
    "checker",
    "exam_cases",
]
