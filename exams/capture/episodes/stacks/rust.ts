import type { Module } from "../project.js";
import { eachCase, lines, perModule, type Stack } from "../stack.js";

function source({ rules }: Module): string {
  const functions = rules.map(({ name, parameter, when, then, otherwise, opening }) =>
    lines(
      `pub fn ${name}(${parameter}: i64) -> i64 {`,
      opening && `    ${opening}`,
      `    if ${when} {\n        return ${then};\n    }\n    ${otherwise}\n}`,
    ),
  );
  return functions.join("\n");
}

const tests = (module: Module): string[] => [
  `mod ${module.name} {\n    use crate::${module.name}::*;`,
  ...eachCase(
    module,
    (name, input, expected) =>
      `\n    #[test]\n    fn ${name}_${input}() {\n        assert_eq!(${name}(${input}), ${expected});\n    }`,
  ),
  "}",
];

export const rust: Stack = {
  name: "rust",
  files: (project) => ({
    "Cargo.toml": lines(
      `[package]\nname = "${project.name}"\nversion = "${project.version}"\nedition = "2021"`,
      "\n[lib]\ndoctest = false",
    ),
    "src/lib.rs": lines(
      project.modules.map(({ name }) => `pub mod ${name};`),
      "\n#[cfg(test)]\nmod tests;",
    ),
    "src/tests.rs": lines(...project.modules.map(tests)),
    ...perModule(project, (module) => ({ [`src/${module.name}.rs`]: source(module) })),
  }),
  sourcePath: (_, module) => `src/${module.name}.rs`,
  spell: (name) => name,
  comment: "//",
  stall: "std::thread::sleep(std::time::Duration::from_secs(60));",
  printsVersion: true,
  test: {
    called: "cargo test",
    commands: ["cargo test", "cargo test -q"],
    passes: /^test result: ok/,
    fails: /^test result: FAILED/,
    count: /(\d+) passed/,
    subset: ({ modules }) => `cargo test ${modules[0].name}::`,
    empty: "cargo test regression",
    preamble: 1,
  },
  lint: {
    called: "clippy",
    commands: ["cargo clippy -- -D warnings"],
    passes: /Finished/,
    fails: /could not compile/,
    fault: ({ parameter }) => `let previous = ${parameter};`,
  },
  build: {
    called: "the build",
    commands: ["cargo build", "cargo build --release"],
    passes: /Finished/,
    fails: /could not compile/,
    fault: ({ parameter }) => `let ${parameter}: u8 = ${parameter};`,
  },
};
