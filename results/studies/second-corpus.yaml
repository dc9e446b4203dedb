# The second attempt at rules, on real transcripts. data/ is as in corpus.yaml.
redact: true
seeds: 3
exams:
  - { name: held-out, profile: field, logs: data/held-out }
checkers:
  - { name: rules@3, checker: rules@3 }
  - { name: rules@2, checker: rules@2 }
