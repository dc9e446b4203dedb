# The same checkers on field exams mined from real transcripts, which are not shipped.
# data/ holds the two halves of the corpus that ../README.md describes. `rules@2` was developed on the first.
redact: true
seeds: 3
exams:
  - { name: held-out, profile: field, logs: data/held-out }
  - { name: development, profile: field, logs: data/development }
checkers:
  - { name: rules@2, checker: rules@2 }
  - checker: [rules@1, keyword, exit-code, always-shown, never-shown]
  - { name: "fail-closed(rules@2)", checker: fail-closed@2, parts: [rules] }
  - { name: "both-shown(rules@2, keyword)", checker: pair@2, parts: [rules, keyword], options: { rule: both-shown } }
  - { name: example.py, command: python3 ../../checkers/example.py }
