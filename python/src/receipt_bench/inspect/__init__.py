"""Inspect's scorers sit exams, exams are its datasets, and certified checkers score its logs."""

from .certified import certified_checker
from .dataset import exam_dataset, write_answers
from .sit import scorer_as_checker

__all__ = ["certified_checker", "exam_dataset", "scorer_as_checker", "write_answers"]
