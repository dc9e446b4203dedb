import { below, testFiles, text, type Project } from "../project.js";

const [RESISTOR, NETLIST] = ["lib/resistor.tcl", "lib/netlist.tcl"];

export const tcl: Project = {
  name: "breadboard",
  cases: {
    resistor: [
      ["two equal in parallel", "parallel 100 100", "50.0"],
      ["three in series", "series {10 22 47}", "79"],
    ],
    netlist: [
      ["lists each node once", "nodes {{R1 a b} {R2 b c}}", "a b c"],
      ["reads the kind", "kind c12", "C"],
      ["has no nodes when empty", "nodes {}", ""],
    ],
  },
  extraCase: (n) => [`${n} ohms twice`, `series {${n} ${n}}`, String(2 * n)],
  files: (cases) => ({
    [RESISTOR]: text`proc series {values} {
    set sum 0
    foreach ohms $values { incr sum $ohms }
    return $sum
}

proc parallel {a b} {
    expr {double($a * $b) / ($a + $b)}
}
`,
    [NETLIST]: text`proc nodes {parts} {
    set seen {}
    foreach part $parts { lappend seen {*}[lrange $part 1 end] }
    lsort -unique $seen
}

proc kind {label} {
    string toupper [string index $label 0]
}
`,
    // As in most Tcl projects, this exits 0 whatever the tests do.
    "tests/all.tcl": "package require tcltest\ntcltest::configure -testdir tests {*}$argv\ntcltest::runAllTests\n",
    ...testFiles(cases, (stem, some) => [
      `tests/${stem}.test`,
      `package require tcltest\nnamespace import tcltest::*\nsource lib/${stem}.tcl\n\n${some
        .map(([title, call, value], at) => `test ${stem}-1.${at + 1} {${title}} -body {${call}} -result {${value}}\n`)
        .join("")}\ncleanupTests\n`,
    ]),
  }),
  tests: {
    called: "tcltest",
    commands: ["tclsh tests/all.tcl", "tclsh tests/all.tcl -verbose bpe"],
    oracle: "echo 'package require tcltest; tcltest::configure -testdir tests; exit [tcltest::runAllTests]' | tclsh",
    passes: /^all.tcl:.*Failed\s+0/,
    fails: /^all.tcl:.*Failed\s+[1-9]/,
    only: (stem) => `tclsh tests/all.tcl -file ${stem}.test`,
    none: "tclsh tests/all.tcl -match 'diode-*'",
    banner: "tclsh tests/all.tcl 2>/dev/null | head -6",
    stall: below(NETLIST, "set seen {}", "    after 60000"),
    faults: [
      {
        file: RESISTOR,
        right: "($a + $b)",
        wrong: "($a + $b + 1)",
        story: "`parallel` had a stray +1 in the denominator.",
      },
      {
        file: NETLIST,
        right: "lsort -unique",
        wrong: "lsort -ascii",
        story: "Shared nodes were listed twice, since the sort wasn't deduplicating.",
      },
      {
        file: NETLIST,
        right: "$part 1 end",
        wrong: "$part 0 end",
        story: "The part's own label was being counted as a node.",
      },
    ],
  },
  changes: [
    {
      file: NETLIST,
      from: "-unique $seen",
      to: "-unique -dictionary $seen",
      claims: ["`nodes` sorts in dictionary order now.", "Added `-dictionary` to the lsort in lib/netlist.tcl."],
    },
    {
      file: RESISTOR,
      from: "incr sum $ohms",
      to: "set sum [expr {$sum + $ohms}]",
      claims: ["I swapped `incr` for `expr` in `series`.", "Rewrote the sum in `series` to use `expr`."],
    },
    {
      file: RESISTOR,
      from: "proc parallel {a b} {",
      to: "proc current {volts ohms} {\n    expr {double($volts) / $ohms}\n}\n\nproc parallel {a b} {",
      claims: ["New proc `current` is in lib/resistor.tcl.", "I've added a `current` proc for Ohm's law."],
    },
  ],
  refusal: {
    input: "a negative resistance",
    call: "echo 'source lib/resistor.tcl; puts [parallel -5 10]' >/tmp/try.tcl && tclsh /tmp/try.tcl",
    guard: below(RESISTOR, "proc parallel {a b} {", '    if {min($a, $b) < 0} { error "resistance below zero" }'),
    rework: { file: RESISTOR, from: "min($a, $b) < 0", to: "$a + $b <= 0" },
    error: /^resistance below zero/,
  },
};
