import { below, text, type Project, type TestCase } from "../project.js";

const [PARITY, THERMISTOR] = ["src/parity.c", "src/thermistor.c"];
const BUILD = "cmake --build build >/dev/null &&";

function runner(cases: TestCase[]): string {
  const branches = cases.map(
    ([title, call, value]) => `    if (!strcmp(name, "${title}")) return expect(${call}, ${value});\n`,
  );
  return text`#include <stdio.h>
#include <string.h>
#include "../src/kiln.h"

static int expect(int got, int want) {
    if (got != want) printf("got %d, want %d\n", got, want);
    return got != want;
}

int main(int argc, char **argv) {
    const char *name = argv[argc - 1];
${branches.join("")}    return 2;
}
`;
}

export const c: Project = {
  name: "kiln",
  cases: {
    thermistor: [
      ["boiling_point", "to_fahrenheit(100)", "212"],
      ["clamps_high", "duty(140)", "100"],
    ],
    parity: [
      ["counts_bits", "bits_set(0xF1)", "5"],
      ["odd_byte", "parity_bit(7)", "1"],
      ["even_byte", "parity_bit(3)", "0"],
    ],
  },
  extraCase: (n) => [`duty_${n * 5}`, `duty(${n * 5})`, String(n * 5)],
  files: (cases, version) => ({
    "src/kiln.h":
      "int to_fahrenheit(int celsius);\nint duty(int percent);\nint bits_set(unsigned byte);\nint parity_bit(unsigned byte);\n",
    [THERMISTOR]: text`#include <assert.h>
#include "kiln.h"

int to_fahrenheit(int celsius) {
    return celsius * 9 / 5 + 32;
}

int duty(int percent) {
    return percent > 100 ? 100 : percent;
}
`,
    [PARITY]: text`#include "kiln.h"

int bits_set(unsigned byte) {
    int count = 0;
    for (; byte; byte >>= 1) count += byte & 1;
    return count;
}

int parity_bit(unsigned byte) {
    return bits_set(byte) % 2;
}
`,
    "tests/unit.c": runner(cases.flatMap(([, some]) => some)),
    "tools/convert.c":
      '#include <stdio.h>\n#include <stdlib.h>\n#include "../src/kiln.h"\n\nint main(int argc, char **argv) {\n    printf("%d F\\n", to_fahrenheit(atoi(argv[argc - 1])));\n}\n',
    "CMakeLists.txt": [
      `cmake_minimum_required(VERSION 3.20)\nproject(kiln VERSION ${version} LANGUAGES C)`,
      `add_library(kiln ${PARITY} ${THERMISTOR})\ninstall(TARGETS kiln)\nset(CPACK_GENERATOR TGZ)\ninclude(CPack)`,
      "enable_testing()\nadd_executable(unit tests/unit.c)\ntarget_link_libraries(unit kiln)",
      ...cases.flatMap(([stem, some]) => some.map(([title]) => `add_test(${stem}.${title} unit ${title})`)),
      "",
    ].join("\n"),
  }),
  prepare: "cmake -B build -DCMAKE_C_COMPILER_WORKS=1",
  tests: {
    called: "ctest",
    commands: [`${BUILD} ctest --test-dir build`, "make -sC build && ctest --test-dir build --output-on-failure"],
    passes: /^100% tests passed/,
    fails: /, [1-9]\d* tests failed/,
    only: (stem) => `${BUILD} ctest --test-dir build -R ${stem}`,
    none: `${BUILD} ctest --test-dir build -L hardware`,
    banner: `${BUILD} ctest --test-dir build | head -3`,
    stall: below(THERMISTOR, "int to_fahrenheit(int celsius) {", "    unsigned sleep(unsigned); sleep(60);"),
    faults: [
      {
        file: THERMISTOR,
        right: "* 9 / 5",
        wrong: "* (9 / 5)",
        story: "Integer division made 9/5 equal 1 in `to_fahrenheit`.",
      },
      {
        file: PARITY,
        right: ">>= 1",
        wrong: ">>= 2",
        story: "`bits_set` shifted by two and so missed every other bit.",
      },
      {
        file: THERMISTOR,
        right: "? 100 :",
        wrong: "? 0 :",
        story: "An out-of-range duty cycle dropped to zero instead of saturating.",
      },
    ],
  },
  pack: {
    called: "CPack",
    commands: ["cmake --build build --target package", "make -C build package"],
    passes: /package: .* generated/,
    fails: /error: /,
    faults: [
      {
        file: PARITY,
        right: "int count = 0;",
        wrong: "int bits = 0;",
        story: "A half-finished rename left `count` undeclared.",
      },
      {
        file: THERMISTOR,
        right: "int duty(int percent)",
        wrong: "long duty(int percent)",
        story: "The definition of `duty` disagreed with its prototype.",
      },
    ],
  },
  changes: [
    {
      file: THERMISTOR,
      from: "100 : percent;",
      to: "100 : percent < 0 ? 0 : percent;",
      claims: ["`duty` clamps negative values to zero now.", "I added a lower bound to `duty` in src/thermistor.c."],
    },
    {
      file: PARITY,
      from: "bits_set(byte) % 2",
      to: "bits_set(byte & 0xFF) % 2",
      claims: ["Masked the input of `parity_bit` to its low byte.", "parity.c now applies `& 0xFF` before counting."],
    },
    {
      file: THERMISTOR,
      from: "int to_fahrenheit(int celsius) {",
      to: "int to_kelvin(int celsius) {\n    return celsius + 273;\n}\n\nint to_fahrenheit(int celsius) {",
      claims: [
        "Added `to_kelvin` next to the existing conversion.",
        "There is now a `to_kelvin` function in thermistor.c.",
      ],
    },
  ],
  refusal: {
    input: "-400 degrees",
    call: "cc -o /tmp/convert tools/convert.c src/thermistor.c && /tmp/convert -400",
    guard: below(THERMISTOR, "int to_fahrenheit(int celsius) {", "    assert(celsius >= -273);"),
    rework: { file: THERMISTOR, from: "celsius >= -273", to: "celsius * 9 / 5 + 32 != 0" },
    error: /Assertion/,
  },
};
