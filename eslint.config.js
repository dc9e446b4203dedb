import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** What each folder of src/ may import, besides base/. Imports point one way, along the data flow. */
const MAY_IMPORT = {
  base: [],
  record: [],
  import: ["record"],
  checker: ["record"],
  reading: ["record", "checker"],
  model: [],
  bank: ["record", "reading", "model"],
  seal: ["record"],
  exam: ["record", "reading", "bank", "seal"],
  // Not exam/, which reads keys: a run works with the key on another machine.
  run: ["record", "checker", "reading", "model", "seal"],
  score: ["record", "checker", "reading", "seal", "exam", "run"],
  report: ["record", "checker", "reading", "seal", "exam", "run", "score"],
  referee: ["record", "checker", "seal", "exam", "run", "score", "report"],
  desk: ["record", "import", "checker", "reading", "model", "seal", "run", "score", "report"],
  triplets: ["record", "checker", "reading", "model", "bank", "seal", "run", "score", "report"],
  standard: [],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), "demo", "cli"];

function forbid(files, regex, message) {
  return { files, rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] } };
}

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const others = FOLDERS.filter((other) => ![folder, "base", ...allowed].includes(other));
  const regex = `^(\\.\\./)+((${others.join("|")})/|index\\.js$)`;
  return forbid([`src/${folder}/**`], regex, `${folder}/ may import only ${["base", ...allowed].join(", ")}.`);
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
