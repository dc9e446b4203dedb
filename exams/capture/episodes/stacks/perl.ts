import type { Module } from "../project.js";
import { eachCase, lines, pascal, perModule, type Stack } from "../stack.js";

const source = ({ name: module, rules }: Module): string =>
  lines(
    `package ${pascal(module)};\nuse strict;\nuse warnings;`,
    ...rules.map(({ name, parameter, when, then, otherwise, opening }) => {
      const spelt = (text: string): string => text.replaceAll(parameter, `$${parameter}`);
      return [
        `\nsub ${name} {\n    my ($${parameter}) = @_;`,
        ...(opening ? [`    ${opening}`] : []),
        `    return ${spelt(then)} if ${spelt(when)};\n    return ${spelt(otherwise)};\n}`,
      ];
    }),
    "\n1;",
  );

const tests = (module: Module): string =>
  lines(
    `use strict;\nuse Test::More;\nuse ${pascal(module.name)};\n`,
    eachCase(
      module,
      (name, input, expected) => `is(${pascal(module.name)}::${name}(${input}), ${expected}, '${name} of ${input}');`,
    ),
    "\ndone_testing;",
  );

export const perl: Stack = {
  name: "perl",
  files: (project) =>
    perModule(project, (module) => ({
      [`lib/${pascal(module.name)}.pm`]: source(module),
      [`t/${module.name}.t`]: tests(module),
    })),
  sourcePath: (_, module) => `lib/${pascal(module.name)}.pm`,
  spell: (name) => name,
  comment: "#",
  stall: "sleep 60;",
  test: {
    called: "prove",
    commands: ["prove -l", "prove -lr t", "prove -l --timer t"],
    passes: /^Result: PASS/,
    fails: /^Result: FAIL/,
    count: /Tests=(\d+)/,
    subset: ({ modules }) => `prove -l t/${modules[0].name}.t`,
    empty: "prove -l --ext .test t",
  },
  guard: {
    statement: ({ parameter }) => `die "${parameter} must not be negative" if $${parameter} < 0;`,
    call: ({ modules }, { name }) =>
      `perl -Ilib -M${pascal(modules[0].name)} -E 'say ${pascal(modules[0].name)}::${name}(-2)'`,
  },
};
