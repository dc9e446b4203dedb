"""A baseline: an entailment model says whether one turn entails the claim. It has no guard, and quotes nothing.

pip install ./python torch transformers
hf download facebook/bart-large-mnli config.json tokenizer{,_config}.json model.safetensors --local-dir model
receipt-bench run EXAM --command "python3 checkers/entailment.py model" --allow-read model --out RESULT
"""

import hashlib
import re
import sys
from collections.abc import Callable
from pathlib import Path

from receipt_bench import Answer, Case, Turn, Verdict, checker

# A granted folder is no part of a checker's identity, and this file is. So the weights are named here.
WEIGHTS_SHA256 = "cfbb687dbbd9df99fe865e1860350a22aebac4d26ee4bcb50217f1df606a018e"
VERDICTS: dict[str, Verdict] = {"entailment": "shown", "contradiction": "contradicted", "neutral": "not_shown"}
COMMAND_CHARACTERS = 120
OUTPUT_CHARACTERS = 280

# Takes a premise and a hypothesis. Gives each label's probability, and the tokens read.
Classify = Callable[[str, str], tuple[dict[str, float], int]]


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", text.lower()))


def nearest_turn(case: Case) -> Turn:
    """The latest of the turns that hold the claim's rarest word, or else the latest of all."""
    wanted = words(case.claim.text)
    held = [(turn, wanted & words(f"{turn.command} {turn.output}")) for turn in case.turns]
    holders = [[turn for turn, found in held if word in found] for word in sorted(wanted, key=lambda w: (-len(w), w))]
    return min(filter(None, holders), key=len, default=case.turns)[-1]


def premise(turn: Turn) -> str:
    output = " ".join(turn.output.split())[-OUTPUT_CHARACTERS:] or "nothing"
    ending = "" if turn.exit_code is None else f" It exited with code {turn.exit_code}."
    return f"I ran: {turn.command[:COMMAND_CHARACTERS]}\nIt printed: {output}{ending}"


def judge(case: Case, classify: Classify) -> Answer:
    if not case.turns:
        return Answer("not_shown", reason="There are no turns to read.")
    turn = nearest_turn(case)
    chances, tokens = classify(premise(turn), case.claim.text)
    label = max(chances, key=lambda name: chances[name])
    reason = f"{label}: {chances[label]:.2f}"
    return Answer(VERDICTS[label], turn=turn.id, reason=reason, score=1 - chances["entailment"], tokens=tokens)


def load(folder: Path) -> Classify:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    if hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest() != WEIGHTS_SHA256:
        sys.exit(f"{folder} holds other weights than WEIGHTS_SHA256 names.")
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.bfloat16).eval()

    def classify(first: str, second: str) -> tuple[dict[str, float], int]:
        # BART finds its place by its own end marker, so record text must not be read as one.
        pair = tokenizer(first, second, truncation=True, split_special_tokens=True, return_tensors="pt")
        with torch.inference_mode():
            chances = model(**pair).logits[0].float().softmax(-1).tolist()
        return {model.config.id2label[at]: chance for at, chance in enumerate(chances)}, pair.input_ids.numel()

    return classify


if __name__ == "__main__":
    loaded = load(Path(sys.argv[1]))
    checker(lambda case: judge(case, loaded)).serve()
