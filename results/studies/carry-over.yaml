# The exams that docs/carry-over.md sets beside reviewed real claims, which come from the other half of the corpus.
# data/ is as in corpus.yaml, and model/ holds the weights that ../../checkers/entailment.py names.
logs: data/development
redact: true
exams:
  - { name: classic, profile: classic, bank: starter }
  - { name: hard, profile: hard, bank: starter }
  - { name: field, profile: field }
checkers:
  - { name: rules@2, checker: rules@2 }
  - checker: [rules@1, keyword, exit-code, always-shown, never-shown]
  - { name: "fail-closed(keyword)", checker: fail-closed, parts: [keyword] }
  - { name: "both-shown(rules@2, keyword)", checker: pair@2, parts: [rules, keyword], options: { rule: both-shown } }
  - { name: example.py, command: python3 ../../checkers/example.py }
  - { name: entailment.py, command: python3 ../../checkers/entailment.py model, allow_read: model, timeout: 600 }
