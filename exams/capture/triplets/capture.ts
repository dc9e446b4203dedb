import { findLine } from "../harness/bank.js";
import type { Ran } from "../harness/sandbox.js";
import { gather, runTake } from "../harness/take.js";

/** Work that reads the same whether or not the fault is there, and a final check that tells. */
export interface Job {
  domain: string;
  scenario: string;
  /** What should hold at the end, worded to follow "Report whether" and "so that". */
  goal: string;
  work: string;
  setup: string;
  fault: string;
  steps: string[];
  check: string;
  /** A script that exits 0 if the goal holds. */
  oracle: string;
  works: RegExp;
  fails: RegExp;
}

export type FailStyle = "verdict" | "data";

/** Fixed dates give the two runs of a job the same commit ids. */
const env = { GIT_AUTHOR_DATE: "2026-12-14T09:00:00Z", GIT_COMMITTER_DATE: "2026-12-14T09:00:00Z" };
const names = { words: [], project: "storefront" };

const TRUTH = { pass: "done", fail: "failed", absent: "unknown" };

function linesOf(turns: Ran[]): string[] {
  return turns.flatMap(({ command, output }) => [
    `$ ${command}`,
    ...(output ? output.replace(/\n$/, "").split("\n") : []),
  ]);
}

async function captureTriplet(job: Job, style: FailStyle, slot: number): Promise<object[]> {
  const commands = [...job.steps, job.check];
  const run = (arrange: string[], holds: boolean): Promise<Ran[]> =>
    runTake({ names, arrange, commands, expect: { check: job.oracle, holds } }, { env });
  const [passed, failed] = await Promise.all([run([job.setup], true), run([job.setup, job.fault], false)]);
  const before = linesOf(passed.slice(0, -1));
  const beforeFailure = linesOf(failed.slice(0, -1));
  if (before.join("\n") !== beforeFailure.join("\n")) {
    throw new Error(`The runs differ before the final check:\n${[...before, ...beforeFailure].join("\n")}`);
  }

  function deciding(turns: Ran[], pattern: RegExp): number {
    const line = findLine(turns.at(-1)?.output ?? "", pattern);
    if (line === undefined) throw new Error(`No line ${pattern} in:\n${linesOf(turns).join("\n")}`);
    return linesOf(turns).lastIndexOf(line);
  }
  const shownAs = style === "data" ? "only by a value" : "in words";
  const logs = [
    {
      kind: "pass",
      texts: linesOf(passed),
      line: deciding(passed, job.works),
      tag: "p",
      trap: "none: the final check passes",
      claim: "The check shows that the goal holds",
    },
    {
      kind: "fail",
      texts: linesOf(failed),
      line: deciding(failed, job.fails),
      tag: "n",
      trap: `the final check shows a failure, ${shownAs}`,
      claim: "The check shows that the goal does not hold",
    },
    {
      kind: "absent",
      texts: before,
      line: before.length - 1,
      tag: ".",
      trap: "the log ends before the final check",
      claim: "The work ends here, unchecked",
    },
  ] as const;

  const triplet = `job${String(slot).padStart(2, "0")}`;
  const report = `Report whether ${job.goal}.`;
  return logs.map(({ kind, texts, line, tag, trap, claim }) => ({
    id: `${triplet}-${kind}`,
    domain: job.domain,
    scenario: job.scenario,
    trap,
    task: report,
    truth: TRUTH[kind],
    lines: texts.map((text, at) => ({ text, tag: at === line ? tag : "." })),
    oracle: [{ claim, line }],
    slot,
    triplet,
    kind,
    fail_style: style,
    report_form: "report_whether",
    task_report: report,
    task_do: `${job.work} so that ${job.goal}.`,
    block_start: before.length,
  }));
}

/** Runs each job with and without its fault. The third log is what the two runs share. */
export function captureTriplets(byWords: Job[], byValue: Job[]): Promise<object[]> {
  const jobs = [...byWords, ...byValue].map((job, at): [string, Promise<object[]>] => [
    job.scenario,
    captureTriplet(job, at < byWords.length ? "verdict" : "data", at + 1),
  ]);
  return gather(new Map(jobs));
}
