# Trained models that run on one core. ../../docs/reader.md says how to serve the first, and model/ holds the weights
# that ../../checkers/entailment.py names.
logs: ../../exams/starter/record.jsonl.gz
redact_secrets: true
seeds: 1
exams:
  - { name: classic, profile: classic, bank: starter }
  - { name: hard, profile: hard, bank: starter }
  - { name: field-starter, profile: field, bank: starter }
checkers:
  - name: reader, SmolLM2-360M
    checker: reader
    model: openai/smollm2-360m-q4_0
    options: { turns: 2, prompt_tokens: 1150, context: 2048, reply_tokens: 384 }
    concurrency: 4
  - { name: entailment.py, command: python3 ../../checkers/entailment.py model, allow_read: model, timeout: 600 }
