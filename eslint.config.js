import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** What each folder of src/ may import, besides io/. Imports point one way, along the data flow. */
const MAY_IMPORT = {
  io: [],
  record: [],
  formats: ["record"],
  terminal: ["record", "checker"],
  import: ["record", "formats", "terminal"],
  checker: ["record", "formats", "terminal"],
  model: [],
  score: ["record", "formats", "terminal", "checker", "verify"],
  verify: ["record", "formats", "score", "checker", "run"],
  bank: ["record", "formats", "terminal", "checker", "model"],
  exam: ["record", "formats", "terminal", "checker", "bank", "verify"],
  // Not exam/, which reads keys: a run works with the key on another machine.
  run: ["record", "formats", "terminal", "checker", "model", "verify"],
  report: ["record", "formats", "terminal", "checker", "exam", "run", "score", "verify"],
  publish: ["record", "formats", "checker", "exam", "run", "score", "verify", "report"],
  study: ["record", "formats", "import", "bank", "checker", "exam", "run", "score", "verify", "report", "publish"],
  claims: ["record", "formats", "terminal", "checker", "model", "bank", "run", "score", "verify", "report"],
  desk: ["record", "formats", "terminal", "import", "checker", "model", "run", "verify", "report", "claims"],
  triplets: ["record", "formats", "terminal", "checker", "model", "bank", "run", "score", "verify", "report"],
  standard: [],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), "demo", "cli"];

function forbid(files, regex, message) {
  return { files, rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] } };
}

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const others = FOLDERS.filter((other) => ![folder, "io", ...allowed].includes(other));
  const regex = `^(\\.\\./)+((${others.join("|")})/|index\\.js$)`;
  return forbid([`src/${folder}/**`], regex, `${folder}/ may import only ${["io", ...allowed].join(", ")}.`);
});

export default ts.config(
  { ignores: ["dist", "results", "exams/published", "receipt-bench-demo*", "**/fixtures"] },
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "checkers/**/*.ts", "exams/**/*.ts", "scripts/**/*.ts"],
    rules: {
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["src/**/*.ts"],
    ignores: ["src/cli/**"],
    rules: {
      "no-console": "error",
      "no-restricted-properties": ["error", { object: "process", property: "exitCode", message: "Only cli/ exits." }],
    },
  },
  // In a test, a missing value fails the test, which is what it should do.
  { files: ["test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  ...layers,
  forbid(["checkers/**"], "/src/|^receipt-bench$", "Built-in checkers use receipt-bench/checker, as a user's would."),
);
