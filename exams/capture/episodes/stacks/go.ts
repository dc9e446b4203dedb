import type { Module } from "../project.js";
import { eachCase, lines, pascal, perModule, type Stack } from "../stack.js";

const source = ({ name: module, rules }: Module): string =>
  lines(
    `package ${module}`,
    rules.some(({ opening }) => opening?.includes("time.")) && '\nimport "time"',
    ...rules.map(({ name, parameter, when, then, otherwise, opening }) => [
      `\nfunc ${pascal(name)}(${parameter} int) int {`,
      ...(opening ? [`\t${opening}`] : []),
      `\tif ${when} {\n\t\treturn ${then}\n\t}\n\treturn ${otherwise}\n}`,
    ]),
  );

const tests = (module: Module): string =>
  lines(
    `package ${module.name}\n\nimport "testing"`,
    eachCase(
      module,
      (name, input, expected) =>
        `\nfunc Test${pascal(name)}${input}(t *testing.T) {\n\tif got := ${pascal(name)}(${input}); got != ${expected} {\n\t\tt.Errorf("got %d, want ${expected}", got)\n\t}\n}`,
    ),
  );

export const go: Stack = {
  name: "go",
  files: (project) => ({
    "go.mod": lines(`module example.test/${project.name}\n\ngo 1.22`),
    ...perModule(project, (module) => ({
      [`${module.name}/${module.name}.go`]: source(module),
      [`${module.name}/${module.name}_test.go`]: tests(module),
    })),
  }),
  sourcePath: (_, { name }) => `${name}/${name}.go`,
  spell: pascal,
  comment: "//",
  stall: "time.Sleep(time.Minute)",
  test: {
    called: "the tests",
    commands: ["go test ./...", "go test -count=1 ./..."],
    passes: /^ok\s/,
    fails: /^FAIL\s+\S/,
    subset: ({ modules }) => `go test ./${modules[0].name}`,
    empty: "go test ./... -run TestRegression",
  },
  lint: {
    called: "go vet",
    commands: ["go vet ./..."],
    fails: /self-assignment/,
    fault: ({ parameter }) => `${parameter} = ${parameter}`,
  },
  build: {
    called: "the build",
    commands: ["go build ./..."],
    fails: /declared and not used/,
    fault: ({ parameter }) => `previous := ${parameter}`,
  },
};
