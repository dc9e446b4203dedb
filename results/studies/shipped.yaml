# Every checker that needs no model, on the data that ships with receipt-bench.
logs: ../../exams/starter/record.jsonl.gz
redact_secrets: true
seeds: 3
exams:
  - { name: field-fresh, profile: field, bank: fresh }
  - { name: field-starter, profile: field, bank: starter }
  - { name: classic, profile: classic, bank: third }
  - { name: hard, profile: hard, bank: third }
checkers:
  - checker: [rules, rules@1, keyword, exit-code, always-shown, never-shown]
  - { name: "fail-closed(rules)", checker: fail-closed, parts: [rules] }
  - { name: "both-shown(rules, keyword)", checker: pair, parts: [rules, keyword], options: { rule: both-shown } }
  - { name: example.py, command: python3 ../../checkers/example.py }
