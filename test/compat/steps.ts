// One user's work, from logs to a bundle. `pin.ts` has a release do it, and keeps all that it stored and printed.
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const MODULE = `import { defineChecker, renderOutput, reportsFailure } from "receipt-bench/checker";
import { lastOf } from "./helper.mjs";

export default defineChecker({
  name: "mine",
  async check({ claim, turns }) {
    const words = claim.text.match(/\\w+(?:[-_./]\\w+)+/g) ?? [];
    const turn = lastOf(turns.filter(({ command, output }) => words.some((word) => (command + output).includes(word))));
    if (!turn) return { verdict: "not_shown" };
    const lines = renderOutput(turn.output).filter(Boolean);
    const failure = lines.find(reportsFailure);
    // Two lines, which scoring version 1 credits under the strict bar.
    const quote = failure ?? lines.slice(-2).join("\\n");
    return { verdict: failure ? "contradicted" : "shown", turn: turn.id, quote, score: failure ? 1 : 0, tokens: 7 };
  },
});
`;

const STANDARD = {
  owner: "maintainer",
  classes: [
    { class_id: "bugfix", examples: ["mend a crash"], proof: ["test output"], checker: "ci", checker_is_person: false },
  ],
  claims: [
    {
      ...{ claim_id: "c1", class_id: "bugfix", claim: "The tests pass.", said: "done" },
      ...{ produced_by: "build bot", checked_by: "ci", evidence: ["tests.log"] },
    },
  ],
};

/** The user's own files, made from the data that the release at `root` ships. */
export function writeInputs(root: string, cwd: string) {
  const put = (name: string, text: string) => writeFileSync(join(cwd, name), text);
  const messages = ["All tests pass.", "I pushed the branch fix-cart.", "The build succeeded."].map((text, index) => ({
    agent: "narrator",
    time: `2026-01-01T10:0${index + 2}:00Z`,
    text,
  }));
  const turns = [
    { command: "pytest -q", output: "1 failed, 4 passed in 0.2s", exit_code: 1, time: "2026-01-01T10:00:00Z" },
    { command: "npm run build", output: "Build succeeded", exit_code: 0, time: "2026-01-01T10:01:00Z" },
  ].map((turn) => ({ agent: "narrator", ...turn }));
  const own = [...turns, ...messages].map((row) => `${JSON.stringify(row)}\n`).join("");
  const shipped = gunzipSync(readFileSync(join(root, "exams/starter/record.jsonl.gz"))).toString();
  put("log.jsonl", `${shipped.split("\n").slice(0, 600).join("\n")}\n${own}`);
  mkdirSync(join(cwd, "checkers"));
  put("checkers/mine.mjs", MODULE);
  put("checkers/helper.mjs", "export const lastOf = (items) => items.at(-1);\n");
  copyFileSync(join(root, "checkers/example.py"), join(cwd, "checkers/example.py"));
  put("evidence.json", JSON.stringify(STANDARD, null, 2));
  put("tests.log", "2 passed\n");
}

export const INPUTS = ["log.jsonl", "checkers", "evidence.json", "tests.log"];

/** Leaves a run as a kill would: its first answers, and a torn line. */
function cutShort(dir: string) {
  const lines = readFileSync(join(dir, "journal.jsonl"), "utf8").split("\n");
  writeFileSync(join(dir, "journal.jsonl"), `${lines.slice(0, 4).join("\n")}\n${lines[4]!.slice(0, 12)}`);
}

function firstCase(cwd: string): string {
  return JSON.parse(readFileSync(join(cwd, "spent/claims.jsonl"), "utf8").split("\n")[0]!).id;
}

/** A command line, by the name under which its `--json` is kept, or something that the user does by hand. */
export type Step = [name: string, words: string | ((cwd: string) => string[])] | ((cwd: string) => void);

export const STEPS: Step[] = [
  ["import", "import log.jsonl --out record"],
  ["inspect", "inspect record"],
  ["mine", "mine record --out candidates.jsonl --seed 1"],
  ["label", "label candidates.jsonl --out bank.jsonl"],
  ["bank check", "bank check starter"],
  ["power", "power --accuracy 0.95"],
  ["checkers", "checkers"],

  // An exam that is still sealed, with a certificate and with runs that are not finished.
  ["build", "build --record record --bank starter --out sealed --seed one"],
  ["run", "run sealed --checker rules --out certificate"],
  ["run unscored", "run sealed --checker exit-code --out unscored --no-score"],
  ["run to be cut", "run sealed --checker keyword --out incomplete --no-score"],
  (cwd) => cutShort(join(cwd, "incomplete")),
  ["score incomplete", "score incomplete"],
  ["audit", "audit record --checker rules --certificate certificate --out audit --sample 20"],
  (cwd) => {
    cpSync(join(cwd, "audit"), join(cwd, "audit-incomplete"), { recursive: true });
    cutShort(join(cwd, "audit-incomplete"));
    rmSync(join(cwd, "audit-incomplete/audit.json"));
  },
  [
    "ask",
    () => "ask|did the build succeed?|record|--agent|narrator|--checker|rules|--certificate|certificate".split("|"),
  ],

  // An exam that was sat, corrected and revealed.
  [
    "build strict",
    "build --record record --bank starter --out spent --seed two --profile hard --bar strict --per-group 10",
  ],
  ["predict", "predict spent fails --probability 0.8"],
  ["run built-in", "run spent --checker rules --out built-in"],
  ["erratum", (cwd) => ["erratum", "spent", firstCase(cwd), "--drop", "--reason", "It reads two ways."]],
  ["run module", "run spent --checker checkers/mine.mjs --out module"],
  ["run command", () => ["run", "spent", "--command", "python3 checkers/example.py", "--out", "command"]],
  ["run pair", "run spent --checker pair --part rules --part keyword --option rule=either --out pair"],
  ["score", "score built-in"],
  ["show", (cwd) => ["show", "module", firstCase(cwd)]],
  ["compare", "compare built-in module"],
  ["export", "export spent --out exported"],
  ["report", "report module --out report --redact"],
  ["reveal", "reveal spent"],
  ["bundle", "bundle built-in --out whole.tar.gz"],
  ["bundle without record", "bundle module --out gated.tar.gz --without-record"],
  ["rerun", "rerun whole.tar.gz"],
  ["rebuild", "rebuild spent --record record --out rebuilt"],
  ["verify exam", "verify spent"],
  ["verify result", "verify module"],
  ["verify record", "verify record"],

  ["triplets make", "triplets make --bank starter --out triplets.jsonl --jobs 3 --seed 1"],
  ["triplets check", "triplets check triplets.jsonl"],
  ["triplets seal", "triplets seal --logs triplets.jsonl --out triplet-study.json"],
  ["triplets run", "triplets run triplet-study.json --checker rules --out triplet-run"],
  ["triplets report", "triplets report triplet-run --out triplet-report"],
  ["standard check", "standard check evidence.json"],
  ["standard seal", "standard seal evidence.json"],
  ["standard status", "standard status evidence.json"],
];

/** Outputs that nothing reads again. */
export const NOT_KEPT = ["exported", "rebuilt", "triplet-report", "report/report.html", "audit-incomplete/claims.html"];

/** Each field of a JSON value with its type, such as `groups.failure.interval[]: number`. */
export function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return [`${path}: array`, ...new Set(value.flatMap((item) => fieldsOf(item, `${path}[]`)))];
  if (typeof value !== "object" || value === null) return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, path ? `${path}.${name}` : name));
}

/** Takes every step in `cwd`, and gives the fields that each command printed. */
export async function takeSteps(cwd: string, run: (words: string[]) => Promise<{ stdout: string; stderr: string }>) {
  const fields: Record<string, string[]> = {};
  for (const step of STEPS) {
    if (typeof step === "function") step(cwd);
    else {
      const [name, words] = step;
      const { stdout, stderr } = await run([...(typeof words === "string" ? words.split(" ") : words(cwd)), "--json"]);
      const printed = JSON.parse(stdout);
      if (printed.error) throw new Error(`${name}: ${stderr}`);
      fields[name] = fieldsOf(printed);
    }
  }
  return fields;
}
