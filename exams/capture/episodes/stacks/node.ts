import type { Module } from "../project.js";
import { camel, eachCase, lines, perModule, type Stack } from "../stack.js";

function source({ rules }: Module): string {
  const functions = rules.map(({ name, parameter, when, then, otherwise, opening }) =>
    lines(
      `export function ${camel(name)}(${parameter}) {`,
      opening && `  ${opening}`,
      `  if (${when}) return ${then};`,
      `  return ${otherwise};`,
      "}",
    ),
  );
  return functions.join("\n");
}

const tests = (module: Module): string =>
  lines(
    'import assert from "node:assert/strict";',
    'import { test } from "node:test";',
    `import * as ${module.name} from "../src/${module.name}.js";\n`,
    eachCase(
      module,
      (name, input, expected) =>
        `test("${camel(name)} of ${input}", () => assert.equal(${module.name}.${camel(name)}(${input}), ${expected}));`,
    ),
  );

const SCRIPTS = {
  test: "node --test --test-reporter=spec",
  lint: "prettier --check src",
  build: "esbuild src/index.js --bundle --format=esm --outfile=dist/index.js",
};

export const node: Stack = {
  name: "node",
  files: (project) => ({
    "package.json": lines(
      JSON.stringify({ name: project.name, version: project.version, type: "module", scripts: SCRIPTS }, null, 2),
    ),
    "src/index.js": lines(project.modules.map(({ name }) => `export * from "./${name}.js";`)),
    ...perModule(project, (module) => ({
      [`src/${module.name}.js`]: source(module),
      [`test/${module.name}.test.js`]: tests(module),
    })),
  }),
  sourcePath: (_, module) => `src/${module.name}.js`,
  spell: camel,
  comment: "//",
  stall: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);",
  printsVersion: true,
  test: {
    called: "the tests",
    commands: ["node --test", "npm test"],
    passes: /^[#ℹ] fail 0/,
    fails: /^[#ℹ] fail [1-9]|^✖ |ERR_ASSERTION/,
    count: /^[#ℹ] pass (\d+)/m,
    subset: ({ modules }) => `npm test -- test/${modules[0].name}.test.js`,
    empty: "npm test -- --test-name-pattern=regression",
    preamble: 1,
  },
  lint: {
    called: "prettier",
    commands: ["prettier --check src", "npm run lint"],
    passes: /All matched files use Prettier/,
    fails: /Code style issues/,
    fault: ({ parameter }) => `${parameter}=Number( ${parameter} )`,
  },
  build: {
    called: "the build",
    commands: ["npm run build"],
    passes: /Done in/,
    fails: /\[ERROR\]|^\d+ errors?$/,
    fault: ({ parameter }) => `const ${parameter} = 0;`,
  },
  guard: {
    statement: ({ parameter }) => `if (${parameter} < 0) throw new RangeError("${parameter} must not be negative");`,
    call: ({ modules }, { name }) =>
      `node -e 'import("./src/${modules[0].name}.js").then((m) => console.log(m.${camel(name)}(-2)))'`,
  },
};
