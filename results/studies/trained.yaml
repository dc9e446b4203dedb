# A small trained model as the reader. ../../docs/reader.md says how to serve it, and why its prompt is so short.
logs: ../../exams/starter/record.jsonl.gz
redact_secrets: true
seeds: 1
exams:
  - { name: classic, profile: classic, bank: starter }
  - { name: hard, profile: hard, bank: starter }
  - { name: field, profile: field, bank: starter }
checkers:
  - name: reader, SmolLM2-360M
    checker: reader
    model: openai/smollm2-360m-q4_0
    options: { turns: 2, prompt_tokens: 1150, context: 2048, reply_tokens: 384 }
    concurrency: 4
