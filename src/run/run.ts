import { asKnown, type CheckerSpec } from "../checker/index.js";
import { examFiles } from "../formats/exam-layout.js";
import type { StoredRun } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { openExam } from "../verify/index.js";
import { askCases, type AskCasesOptions } from "./ask.js";
import { admit, checkersIn } from "./attempt.js";
import { checkOutsideExam, examSecrets } from "./examining/secrets.js";
import { prepareChecker, type PreparedChecker } from "./prepare.js";

export interface RunExamOptions extends Pick<
  AskCasesOptions,
  "out" | "concurrency" | "queue" | "signal" | "force" | "onProgress" | "onWarning" | "onOutput"
> {
  exam: string;
  checker: CheckerSpec;
  /** Where the key lies, if not beside the exam. It is only kept from the checker, and never opened. */
  key?: string;
}

/** With a queue the checker does not start here, so this machine needs no sandbox, and can promise none. */
export async function prepareFor(
  spec: CheckerSpec,
  options: Pick<RunExamOptions, "queue" | "onWarning">,
): Promise<PreparedChecker> {
  if (options.queue === undefined) return prepareChecker(spec, options);
  if (spec.isolation !== "sandbox") return prepareChecker({ ...spec, isolation: "process" }, options);
  throw new BenchError("usage", "with --queue, each worker chooses its isolation", {
    next: "Give --isolation sandbox to the workers. The result records what they used.",
  });
}

/** Has a checker sit an exam, or resumes its attempt. It checks the seal before and after, and opens no key. */
export async function runExam({ exam, checker: spec, key, ...options }: RunExamOptions): Promise<StoredRun> {
  checkOutsideExam(options.out, exam);
  const { seal, manifest, claims, ledger } = await openExam(exam, options);
  const recheck = async (): Promise<void> => {
    const now = await openExam(exam, { onProgress: options.onProgress }).catch((error: unknown) => {
      if (error instanceof BenchError && error.code === "input") return undefined;
      throw error;
    });
    if (now?.seal !== seal) throw new BenchError("broken_seal", "it was replaced during the run", { place: exam });
  };
  return askCases({
    ...options,
    checker: await asKnown(await prepareFor(spec, options), checkersIn(ledger)),
    claims,
    record: examFiles(exam).record,
    seal,
    exam,
    hidden: examSecrets(exam, key),
    redacted: manifest.record.redacted,
    proctor: {
      admit: (header) => admit(exam, header),
      recheck,
    },
  });
}
