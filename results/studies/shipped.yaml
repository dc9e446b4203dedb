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
  - { name: rules@2, checker: rules@2 }
  - checker: [rules@1, keyword, exit-code, always-shown, never-shown]
  - { name: "fail-closed(rules@2)", checker: fail-closed@2, parts: [rules] }
  - { name: "both-shown(rules@2, keyword)", checker: pair@2, parts: [rules, keyword], options: { rule: both-shown } }
  - { name: example.py, command: python3 ../../checkers/example.py }
