import type { Module, Project } from "../project.js";
import { eachCase, lines, pascal, perModule, type Stack } from "../stack.js";

const sourcePath = (project: Project, module: Module): string => `${project.name}/${module.name}.py`;

function source({ rules }: Module): string {
  const functions = rules.map(({ name, parameter, when, then, otherwise, opening }) =>
    lines(
      `def ${name}(${parameter}):`,
      opening && `    ${opening}`,
      `    if ${when}:`,
      `        return ${then}`,
      `    return ${otherwise}`,
    ),
  );
  return functions.join("\n\n");
}

function filesWith(tests: (project: Project, module: Module) => string): Stack["files"] {
  return (project) => ({
    "pyproject.toml": lines(
      "[project]",
      `name = "${project.name}"`,
      `version = "${project.version}"`,
      "\n[tool.pytest.ini_options]",
      'pythonpath = ["."]',
      "\n[tool.ruff.lint]",
      'select = ["F"]',
    ),
    [`${project.name}/__init__.py`]: "",
    "tests/__init__.py": "",
    ...perModule(project, (module) => ({
      [sourcePath(project, module)]: source(module),
      [`tests/test_${module.name}.py`]: tests(project, module),
    })),
  });
}

const COMMON = {
  sourcePath,
  spell: (name) => name,
  comment: "#",
  stall: '__import__("time").sleep(60)',
  lint: {
    called: "ruff",
    commands: ["ruff check .", "ruff check --output-format concise"],
    passes: /All checks passed/,
    fails: /^Found \d+ error/,
    fault: ({ parameter }) => `previous = ${parameter}`,
  },
  guard: {
    statement: ({ parameter }) => `if ${parameter} < 0:\n        raise ValueError("${parameter} must not be negative")`,
    call: ({ name, modules }, rule) =>
      `python3 -c 'from ${name}.${modules[0].name} import ${rule.name}; print(${rule.name}(-2))'`,
  },
} satisfies Partial<Stack>;

export const pytest: Stack = {
  ...COMMON,
  name: "pytest",
  files: filesWith((project, module) =>
    lines(
      `from ${project.name} import ${module.name}`,
      eachCase(
        module,
        (name, input, expected) =>
          `\n\ndef test_${name}_${input}():\n    assert ${module.name}.${name}(${input}) == ${expected}`,
      ),
    ),
  ),
  test: {
    called: "pytest",
    commands: ["pytest -q", "python3 -m pytest", "pytest tests --tb=short", "pytest -q --tb=line"],
    passes: /\d+ passed/,
    fails: /\d+ failed/,
    count: /(\d+) passed/,
    subset: ({ modules }) => `pytest -q tests/test_${modules[0].name}.py`,
    empty: "pytest -q -k regression",
  },
};

export const unittest: Stack = {
  ...COMMON,
  name: "unittest",
  files: filesWith((project, module) =>
    lines(
      `import unittest\n\nfrom ${project.name} import ${module.name}\n\n`,
      `class ${pascal(module.name)}Test(unittest.TestCase):`,
      eachCase(
        module,
        (name, input, expected) =>
          `    def test_${name}_${input}(self):\n        self.assertEqual(${module.name}.${name}(${input}), ${expected})\n`,
      ),
    ),
  ),
  test: {
    called: "unittest",
    commands: ["python3 -m unittest", "python3 -m unittest discover -s tests -t .", "python3 -m unittest -b"],
    passes: /^OK$/,
    fails: /^FAILED/,
    count: /^Ran (\d+) tests/m,
    subset: ({ modules }) => `python3 -m unittest tests.test_${modules[0].name}`,
    empty: "python3 -m unittest discover -s tests -p 'spec_*.py'",
  },
};
