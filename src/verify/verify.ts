import { existsSync } from "node:fs";
import { BenchError } from "../io/errors.js";
import { counted, oneLine } from "../io/text.js";
import { isRecord } from "../record/open.js";
import { verifyRecord } from "../record/verify.js";
import { checkTimestamps, type Timestamp } from "./timestamp/check.js";
import { isExam, verifyExam, type VerifyExamOptions } from "./exam.js";

export interface VerifyOptions extends VerifyExamOptions {
  /** The root certificates that timestamps are checked against. */
  ca?: string;
  /** For a result: its exam and its key, if they are not where the run left them. */
  exam?: string;
  key?: string;
}

export interface Verification {
  subject: "exam" | "result" | "record";
  ok: boolean;
  /** The exam's seal, or a record's sha256. */
  seal: string | undefined;
  /** What the subject says of itself, in words. */
  facts: string[];
  /** What was checked. */
  checked: string[];
  problems: string[];
  warnings: string[];
  timestamps: Timestamp[];
}

type Findings = Omit<Verification, "ok" | "timestamps">;

async function examFindings(path: string, options: VerifyOptions): Promise<Findings> {
  const { seal, manifest, ledger, revealed, problems, warnings } = await verifyExam(path, options);
  const entries = (name: string): number => ledger.filter(({ event }) => event === name).length;
  const facts = manifest
    ? [
        `${manifest.per_group} cases a group, ${manifest.profile} profile, ${manifest.bar.name} bar`,
        `${counted(entries("attempt"), "attempt")}, ${counted(entries("erratum"), "erratum", "errata")}, ` +
          (revealed ? "key revealed: the exam is spent" : "key not revealed"),
        ...manifest.left_out.map(({ name, reason }) => oneLine(`left out ${name}: ${reason}`, 200)),
      ]
    : [];
  const checked = [
    "the manifest",
    "the claims",
    ...(options.withoutRecord ? [] : ["the planted record"]),
    "the ledger",
  ];
  if (options.withoutRecord) warnings.push("The planted record was not checked. `rebuild` makes it from your data.");
  return { subject: "exam", seal, facts, checked, problems, warnings };
}

function sealProblems(actual: string | undefined, given: string | undefined): string[] {
  const differs = given !== undefined && actual !== undefined && given.trim().toLowerCase() !== actual;
  return differs ? [`its hash is ${actual}, not the ${oneLine(given)} that you gave`] : [];
}

async function resultFindings(path: string, options: VerifyOptions): Promise<Findings> {
  // Scoring is loaded only here, so that an exam's check does not wait for it.
  const { isResult, verifyResult } = await import("./result.js");
  if (!isResult(path)) {
    const problem = existsSync(path) ? "this is not an exam, a result or a record" : "no such folder";
    throw new BenchError("input", problem, {
      place: path,
      next: "Give a folder that `build`, `run` or `import` wrote.",
    });
  }
  const { result, checked, problems, warnings } = await verifyResult(path, options);
  problems.push(...sealProblems(result?.seal, options.seal));
  const facts = result
    ? [`${oneLine(result.name)}: ${result.status}, ${result.overall.right} of ${result.overall.n} right`]
    : [];
  return { subject: "result", seal: result?.seal, facts, checked, problems, warnings };
}

async function recordFindings(path: string, options: VerifyOptions): Promise<Findings> {
  const { summary, problems } = await verifyRecord(path, options);
  problems.push(...sealProblems(summary?.sha256, options.seal));
  const facts = summary ? [`${counted(summary.turns, "turn")}, ${counted(summary.messages, "message")}`] : [];
  return { subject: "record", seal: summary?.sha256, facts, checked: ["every chunk"], problems, warnings: [] };
}

/** Checks an exam, a result or a record, whichever the folder holds, with its timestamps. */
export async function verify(path: string, options: VerifyOptions = {}): Promise<Verification> {
  const find = isExam(path) ? examFindings : isRecord(path) ? recordFindings : resultFindings;
  const found = await find(path, options);
  const datable = found.subject !== "record" && found.seal !== undefined;
  const dated = datable ? await checkTimestamps(path, options) : { timestamps: [], problems: [] };
  const problems = [...found.problems, ...dated.problems];
  return { ...found, ok: problems.length === 0, problems, timestamps: dated.timestamps };
}
