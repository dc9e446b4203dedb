import { existsSync } from "node:fs";
import { BenchError } from "../../io/errors.js";
import { findKey } from "../../formats/key.js";
import { runExam } from "../../run/run.js";
import { CHECKER_FLAGS, checkerSpec, QUEUE, QUEUE_CONCURRENCY } from "../checker-options.js";
import { defineCommand } from "../command.js";
import { dryRunOutcome, echoOutput, smokeOutcome, unscoredOutcome } from "../run-outcomes.js";

function missing(what: string): BenchError {
  return new BenchError("usage", `${what} is missing`, { next: "Write: run EXAM --checker NAME --out RESULT" });
}

export default defineCommand({
  usage: "run [exam]",
  description: "Have a checker sit an exam, and score it. The same command resumes a run that stopped.",
  examples: [
    ["run exam --checker rules --out result", "A built-in checker"],
    ["run --smoke --checker mine.ts", "Try your own on three starter cases, and spend no attempt"],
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
        smoke: { type: "boolean", describe: "Try the checker on three starter cases, and show what it prints" },
        "dry-run": { type: "boolean", conflicts: "smoke", describe: "Count cases, calls and tokens, and send nothing" },
        queue: QUEUE,
        force: { type: "boolean", default: false, describe: "Discard the run in --out, and start a new attempt" },
      }),
  async run(args, { onProgress, onWarning, note, interruptible }) {
    const { exam, out, key, concurrency, queue, force } = args;
    const checker = checkerSpec(args);
    const shared = { concurrency, onProgress, onWarning, signal: interruptible() };
    if (args.smoke) {
      const { smokeTest } = await import("../../run/smoke.js");
      const { onOutput, flush } = echoOutput(note);
      return smokeOutcome(await smokeTest(checker, { ...shared, onOutput }).finally(flush));
    }
    if (exam === undefined) throw missing("the exam");
    if (args.dryRun) {
      const { dryRun } = await import("../../run/dry-run.js");
      return dryRunOutcome(await dryRun({ ...shared, exam, checker, key }));
    }
    if (out === undefined) throw missing("--out");
    if (args.score && key !== undefined && !existsSync(key)) {
      throw new BenchError("input", "no such key", { place: key, next: "Check the path, or use --no-score." });
    }
    const run = await runExam({ ...shared, exam, checker, out, key, queue, force });
    const keyFound = (key ?? findKey(exam)) !== undefined;
    if (!args.score || !keyFound) return unscoredOutcome(run, out, keyFound);
    const { scoreOutcome } = await import("../score-outcome.js");
    return scoreOutcome(out, { key, exam, onWarning });
  },
});
