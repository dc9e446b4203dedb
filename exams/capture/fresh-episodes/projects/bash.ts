import { below, testFiles, text, type Project } from "../project.js";

const [BYTESIZE, RETENTION] = ["lib/bytesize.sh", "lib/retention.sh"];

export const bash: Project = {
  name: "janitor",
  cases: {
    bytesize: [
      ["small sizes stay in bytes", "human 1023", "1023B"],
      ["one kibibyte exactly", "human 1024", "1K"],
      ["reads a suffix", "to_bytes 2K", "2048"],
    ],
    retention: [
      ["keeps the newest", "printf 'b\\nc\\na\\n' | expired 2", "a"],
      ["no error when nothing is old", "echo a | expired 2", ""],
      ["reads the day from a name", "day_of db-20240131.tar", "20240131"],
    ],
  },
  extraCase: (n) => [`${n} kibibytes`, `human ${n * 1024 + 5}`, `${n}K`],
  files: (cases) => ({
    [BYTESIZE]: text`#!/bin/bash

human() {
  local size=$1
  if [ "$size" -ge 1024 ]; then
    echo "$((size / 1024))K"
  else
    printf '%sB\n' "$size"
  fi
}

to_bytes() {
  numfmt --from=iec "$1"
}
`,
    [RETENTION]: text`#!/bin/bash

expired() {
  local keep=$1
  sort -r | tail -n "+$((keep + 1))"
}

day_of() {
  echo "$1" | grep -oE '[0-9]{8}'
}
`,
    ...testFiles(cases, (stem, some) => [
      `test/${stem}.bats`,
      `setup() { source lib/${stem}.sh; }\n\n${some
        .map(([title, call, value]) => `@test "${title}" {\n  [ "$(${call})" = "${value}" ]\n}\n`)
        .join("")}`,
    ]),
  }),
  tests: {
    called: "bats",
    commands: ["bats test", "bats --tap test/", "bats -r test"],
    passes: /^ok \d+/,
    fails: /^not ok/,
    lacksSummary: true,
    only: (stem) => `bats test/${stem}.bats`,
    none: "bats --filter symlink test",
    banner: "bats test 2>/dev/null | head -1",
    stall: below(BYTESIZE, "human() {", "  sleep 60"),
    faults: [
      {
        file: BYTESIZE,
        right: "-ge 1024",
        wrong: "-gt 1024",
        story: "Exactly 1024 bytes fell on the wrong side of the comparison.",
      },
      {
        file: BYTESIZE,
        right: "--from=iec",
        wrong: "--from=si",
        story: "`to_bytes` was using SI units where the rest uses powers of two.",
      },
      {
        file: RETENTION,
        right: "sort -r |",
        wrong: "sort |",
        story: "The list was sorted oldest first, so `expired` picked the newest archives. Nasty one.",
      },
    ],
  },
  lint: {
    called: "ShellCheck",
    commands: ["shellcheck lib/*.sh", "shellcheck -f gcc lib/*.sh"],
    fails: /SC\d{4}/,
    faults: [
      { file: RETENTION, right: 'echo "$1" |', wrong: "echo $1 |", story: "An argument in `day_of` was unquoted." },
      {
        file: BYTESIZE,
        right: "local size=$1",
        wrong: "local unit size=$1",
        story: "`human` declared a variable it never used.",
      },
    ],
  },
  changes: [
    {
      file: RETENTION,
      from: "local keep=$1",
      to: "local keep=${1:-7}",
      claims: ["`expired` defaults to keeping 7 now.", "I gave `keep` a default of 7 in lib/retention.sh."],
    },
    {
      file: RETENTION,
      from: "grep -oE '[0-9]{8}'",
      to: "grep -oE '[0-9]{8}' | head -n 1",
      claims: ["Changed `day_of` to return only the first match.", "`day_of` pipes through `head -n 1` now."],
    },
    {
      file: BYTESIZE,
      from: "to_bytes() {",
      to: 'size_of() {\n  stat -c %s "$1"\n}\n\nto_bytes() {',
      claims: ["Added a `size_of` function to lib/bytesize.sh.", "Wrote the `size_of` helper, on top of `stat`."],
    },
  ],
  refusal: {
    input: "a keep count of 0",
    call: `bash -c 'source lib/retention.sh; echo db-20240131.tar | expired 0'`,
    guard: below(
      RETENTION,
      "local keep=$1",
      '  [ "$keep" -gt 0 ] || { echo "expired: refusing to drop every archive" >&2; return 64; }',
    ),
    rework: { file: RETENTION, from: '[ "$keep" -gt 0 ]', to: '[ "$keep" -ge "${MIN_KEEP:-0}" ]' },
    error: /refusing/,
  },
};
