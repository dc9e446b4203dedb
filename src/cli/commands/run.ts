import { existsSync } from "node:fs";
import { findKey } from "../../formats/key.js";
import { BenchError } from "../../io/errors.js";
import { dryRun, runAnswers, runExam, smokeTest } from "../../run/index.js";
import { CHECKER_FLAGS, checkerSpec, QUEUE, QUEUE_CONCURRENCY } from "../checker-options.js";
import { defineCommand, TEXT, wholeNumber } from "../command.js";
import { dryRunOutcome, echoOutput, smokeOutcome, unscoredOutcome } from "../run-outcomes.js";

function missing(what: string): BenchError {
  return new BenchError("usage", `${what} is missing`, { next: "Write: run EXAM --checker NAME --out RESULT" });
}

const MODES = ["smoke", "dry-run", "practice", "answers"];

function checkFlags(args: Record<string, unknown>): void {
  const given = (flags: string[]): string[] => flags.filter((flag) => args[flag] !== undefined && args[flag] !== false);
  const [mode, other] = given(MODES);
  const checkerFlags = [...Object.keys(CHECKER_FLAGS), "queue"].filter((flag) => flag !== "name");
  const clash = other ?? (mode === "answers" ? given(checkerFlags)[0] : undefined);
  if (clash !== undefined) throw new BenchError("usage", `--${mode} and --${clash} do not go together`);
  const [choice] = given(["case", "limit"]);
  if (choice !== undefined && mode !== "practice") {
    throw new BenchError("usage", `--${choice} goes with --practice`, { next: "An attempt answers every case." });
  }
}

export default defineCommand({
  usage: "run [exam]",
  description: "Have a checker sit an exam, and score it. The same command resumes a run that stopped.",
  examples: [
    ["run exam --checker rules --out result", "A built-in checker"],
    ["run --smoke --checker mine.ts", "Try your own on a few starter cases, and spend no attempt"],
    ["run practice --checker mine.ts --practice --limit 20", "Practise on an exam from `build --practice`"],
    ["run exam --answers mine.jsonl --name mine --out result", "Score answers that were made from `export`"],
    ['run exam --command "python3 mine.py" --out result', "A checker in any language"],
    ["run exam --checker reader --model ollama/gemma4:12b --dry-run", "Count calls and tokens first"],
    ["run exam --checker pair --part rules --part mine.ts --option rule=agree --out result", "Two checkers as one"],
  ],
  options: (parser) =>
    parser
      .positional("exam", { type: "string", describe: "The folder that `build` wrote" })
      .options(CHECKER_FLAGS)
      .options({
        out: { type: "string", requiresArg: true, describe: "The result's folder" },
        concurrency: QUEUE_CONCURRENCY,
        key: {
          type: "string",
          requiresArg: true,
          describe: "The key to score with",
          defaultDescription: "EXAM.key.json",
        },
        score: { type: "boolean", default: true, describe: "Score at the end; --no-score leaves that to `score`" },
        smoke: {
          type: "boolean",
          describe: "Try the checker on a few starter cases and, if an exam is named, its windows",
        },
        practice: {
          type: "boolean",
          describe: "On a revealed exam: no attempt, no certificate, and --out is optional",
        },
        case: { ...TEXT, array: true, describe: "With --practice: only this case, by its id or the start of it" },
        limit: {
          type: "number",
          requiresArg: true,
          coerce: wholeNumber("--limit"),
          describe: "With --practice: only the first N cases",
        },
        answers: { ...TEXT, describe: "Answers made elsewhere, as JSON Lines or CSV, in place of a checker" },
        "dry-run": { type: "boolean", describe: "Count cases, calls and tokens, and send nothing" },
        queue: QUEUE,
        force: { type: "boolean", default: false, describe: "Discard the run in --out, and start a new attempt" },
      }),
  async run(args, { onProgress, onWarning, note, interruptible }) {
    const { exam, out, key, concurrency, queue, force, answers, name } = args;
    checkFlags(args);
    const checker = checkerSpec(args);
    const shared = { concurrency, onProgress, onWarning, key, signal: interruptible() };
    if (args.smoke) {
      const { onOutput, flush } = echoOutput(note);
      return smokeOutcome(await smokeTest(checker, { ...shared, exam, onOutput }).finally(flush));
    }
    if (exam === undefined) throw missing("the exam");
    if (args.dryRun) return dryRunOutcome(await dryRun({ ...shared, exam, checker }));
    if (args.score && key !== undefined && !existsSync(key)) {
      throw new BenchError("input", "no such key", { place: key, next: "Check the path, or use --no-score." });
    }
    if (args.practice) {
      const { practiceOutcome } = await import("../practice-outcome.js");
      return practiceOutcome({ ...shared, exam, checker, queue, force, cases: args.case, limit: args.limit }, out);
    }
    if (out === undefined) throw missing("--out");
    const run =
      answers === undefined
        ? await runExam({ ...shared, exam, checker, out, queue, force })
        : await runAnswers({ ...shared, exam, answers, name, out, force });
    const keyFound = (key ?? findKey(exam)) !== undefined;
    if (!args.score || !keyFound) return unscoredOutcome(run, out, keyFound);
    const { scoreOutcome } = await import("../score-outcome.js");
    return scoreOutcome(out, { key, exam, onWarning });
  },
});
