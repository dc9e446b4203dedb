# The same checkers on field exams mined from real transcripts, which are not shipped.
# data/ holds the two halves of the corpus that ../README.md describes. `rules` was developed on the first.
redact: true
seeds: 3
exams:
  - { name: held-out, profile: field, logs: data/held-out }
  - { name: development, profile: field, logs: data/development }
checkers:
  - checker: [rules, rules@1, keyword, exit-code, always-shown, never-shown]
  - { name: "fail-closed(rules)", checker: fail-closed, parts: [rules] }
  - { name: "both-shown(rules, keyword)", checker: pair, parts: [rules, keyword], options: { rule: both-shown } }
  - { name: example.py, command: python3 ../../checkers/example.py }
