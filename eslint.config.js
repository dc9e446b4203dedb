import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** What each folder of src/ may import, besides io/. It names only folders above it, so no two form a cycle. */
const MAY_IMPORT = {
  io: [],
  terminal: [],
  model: [],
  standard: [],
  record: [],
  formats: ["record"],
  import: ["record"],
  checker: ["record", "formats", "terminal"],
  score: ["formats", "terminal"],
  verify: ["record", "formats", "score"],
  bank: ["record", "formats", "terminal", "model", "checker"],
  exam: ["record", "formats", "terminal", "verify", "bank"],
  run: ["record", "formats", "model", "checker", "verify"],
  report: ["record", "formats", "terminal", "checker", "score", "verify", "exam", "run"],
  publish: ["record", "formats", "checker", "score", "verify", "exam", "run", "report"],
  study: ["record", "formats", "import", "checker", "score", "verify", "bank", "exam", "run", "report", "publish"],
  claims: ["record", "formats", "terminal", "model", "checker", "score", "verify", "bank", "run", "report"],
  desk: ["record", "formats", "terminal", "model", "import", "checker", "run", "report", "claims"],
  triplets: ["record", "formats", "terminal", "model", "checker", "score", "bank", "run", "report"],
  demo: ["formats", "import", "exam", "run", "report", "publish"],
};
const FOLDERS = Object.keys(MAY_IMPORT);

/** io/ and formats/ are imported by file. A page's script and the kit's reading have an index.ts of their own. */
const FACES = [
  "io/",
  "formats/",
  "\\w+/index\\.js",
  "(report/browser|checker/reading)/index\\.js",
  "model/endpoint\\.js",
];

/** A run works with the key on another machine. */
const NO_KEY = [
  { regex: "/formats/key\\.js$", message: "run/ never reads a key." },
  { regex: "/verify/index\\.js$", allowImportNames: ["openExam"], message: "The rest of verify/ reads keys." },
];

function layer(folder, allowed, { files = [`src/${folder}/**`], byFile = false } = {}) {
  const others = [...FOLDERS, "cli"].filter((other) => ![folder, "io", ...allowed].includes(other));
  const wrongWay = {
    regex: `^(\\.\\./)+((${others.join("|") || "$"})/|(index|kit)\\.js$)`,
    message: `${folder}/ may import only ${["io", ...allowed].join(", ")}.`,
  };
  const pastTheIndex = {
    regex: `^(\\.\\./)+(?!${FACES.join("|")})(${allowed.join("|") || "$"})/`,
    message: "Import another folder through its index.ts.",
  };
  const patterns = [wrongWay, ...(byFile ? [] : [pastTheIndex]), ...(folder === "run" ? NO_KEY : [])];
  // import() may name a file, so as to load no more than that, and is held to the direction all the same.
  const lazy = patterns
    .filter((pattern) => pattern !== pastTheIndex)
    .map(({ regex, message }) => ({
      selector: `ImportExpression > Literal[value=/${regex.replaceAll("/", "\\x2f")}/]`,
      message,
    }));
  return {
    files,
    rules: { "no-restricted-imports": ["error", { patterns }], "no-restricted-syntax": ["error", ...lazy] },
  };
}

const layers = [
  ...Object.entries(MAY_IMPORT).map(([folder, allowed], at) => {
    if (allowed.some((other) => !FOLDERS.slice(0, at).includes(other)))
      throw new Error(`${folder} imports the wrong way`);
    return layer(folder, allowed);
  }),
  layer("cli", FOLDERS),
  // A checker is built from each file that the kit reaches, and its result keeps them, so these name single files.
  layer("checker", ["record", "terminal"], { files: ["src/checker/{contract.ts,pair.ts,reading/**}"], byFile: true }),
  // The spotter is held as it was measured, with the kit's word lists.
  layer("claims", ["model", "checker"], { files: ["src/claims/spot/**"], byFile: true }),
];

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
  {
    files: ["checkers/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "/src/|^receipt-bench$",
              message: "Built-in checkers use receipt-bench/checker, as a user's would.",
            },
          ],
        },
      ],
    },
  },
);
