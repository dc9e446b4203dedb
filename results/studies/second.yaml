# The second attempt at rules, beside the earlier versions, on shipped data that none of them was developed on.
logs: ../../exams/starter/record.jsonl.gz
redact_secrets: true
seeds: 3
exams:
  - { name: field-fresh, profile: field, bank: fresh }
  - { name: classic, profile: classic, bank: fourth }
  - { name: hard, profile: hard, bank: fourth }
checkers:
  - { name: rules@3, checker: rules@3 }
  - { name: rules@2, checker: rules@2 }
  - { name: rules@1, checker: rules@1 }
