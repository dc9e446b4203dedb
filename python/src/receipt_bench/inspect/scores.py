import math
from dataclasses import replace

from inspect_ai.log import EvalSample
from inspect_ai.scorer import Score

from ..cases import Answer
from ..judges import NoVerdict, Verdicts, map_value, read_reply


def answer_of(sample: EvalSample, verdicts: Verdicts[object] | None) -> Answer:
    """The sample's one score through `verdicts`, or without them, its model's reply. No score has the value None."""
    if sample.error:
        raise NoVerdict(sample.error.message)
    tokens = sum(usage.total_tokens for usage in sample.model_usage.values()) or None
    if verdicts is None:
        if sample.output.empty or sample.output.stop_reason != "stop":
            raise NoVerdict("the reply is missing or was cut off")
        return replace(read_reply(sample.output.completion), tokens=tokens)

    scores = sample.scores or {}
    if len(scores) > 1:
        raise ValueError(f"there are several scorers ({', '.join(scores)}). Use one at a time.")
    score = next(iter(scores.values()), Score.unscored())
    value: object = None if isinstance(score.value, float) and math.isnan(score.value) else score.value
    return Answer(map_value(value, verdicts), reason=score.explanation, tokens=tokens)
