import type { Module } from "../project.js";
import { eachCase, lines, perModule, type Stack } from "../stack.js";

function source({ rules }: Module): string {
  const functions = rules.map(({ name, parameter, when, then, otherwise, opening }) =>
    lines(
      `int ${name}(int ${parameter})\n{`,
      opening && `    ${opening}`,
      `    if (${when})\n        return ${then};\n    return ${otherwise};\n}`,
    ),
  );
  return functions.join("\n");
}

const RUNNER = String.raw`#include <stdio.h>
#include <string.h>

static const char *only = "";
static int run, failures;

static void expect(const char *suite, const char *call, int got, int wanted)
{
    if (!strstr(suite, only))
        return;
    run++;
    if (got != wanted && ++failures)
        printf("%s: %s is %d, expected %d\n", suite, call, got, wanted);
}
#define EXPECT(suite, call, wanted) expect(suite, #call, call, wanted)
`;

const MAKEFILE = `CFLAGS = -Wall -Werror
OBJECTS = $(patsubst %.c,%.o,$(wildcard src/*.c))

all: build/lib.a

build/lib.a: $(OBJECTS)
\t@mkdir -p build
\tar rcs $@ $^

check: build/lib.a
\t$(CC) -o build/check tests/check.c build/lib.a
\tbuild/check $(SUITE)

lint:
\tcppcheck --enable=style --error-exitcode=1 src
`;

export const c: Stack = {
  name: "c",
  files: (project) => ({
    Makefile: MAKEFILE,
    "tests/check.c": lines(
      RUNNER,
      project.modules.flatMap(({ rules }) => rules.map(({ name }) => `int ${name}(int);`)),
      "\nint main(int argc, char **argv)\n{\n    if (argc > 1)\n        only = argv[1];",
      ...project.modules.map((module) =>
        eachCase(module, (name, input, expected) => `    EXPECT("${module.name}", ${name}(${input}), ${expected});`),
      ),
      String.raw`    printf("%d tests, %d failures\n", run, failures);`,
      "    return failures > 0;\n}",
    ),
    ...perModule(project, (module) => ({ [`src/${module.name}.c`]: source(module) })),
  }),
  sourcePath: (_, module) => `src/${module.name}.c`,
  spell: (name) => name,
  comment: "//",
  stall: "extern unsigned sleep(unsigned); sleep(60);",
  test: {
    called: "make check",
    commands: ["make check", "make -s check"],
    passes: /tests, 0 failures/,
    fails: /tests, [1-9]\d* failures/,
    count: /(\d+) tests, 0/,
    subset: ({ modules }) => `make check SUITE=${modules[0].name}`,
    empty: "make check SUITE=regression",
  },
  lint: {
    called: "cppcheck",
    commands: ["make lint", "cppcheck -q --enable=style --error-exitcode=1 src"],
    fails: /\[selfAssignment\]/,
    fault: ({ parameter }) => `${parameter} = ${parameter};`,
  },
  build: {
    called: "the build",
    commands: ["make", "make -j2 all"],
    passes: /^ar rcs/,
    fails: /^make: \*\*\*.*Error/,
    fault: ({ parameter }) => `int previous = ${parameter};`,
  },
};
