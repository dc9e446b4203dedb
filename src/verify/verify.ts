import { existsSync } from "node:fs";
import { Bundle, bundleFiles, isUnpackedBundle } from "../formats/bundle.js";
import { isResult } from "../formats/result-folder.js";
import { BenchError } from "../io/errors.js";
import { readJson } from "../io/json.js";
import { counted, oneLine } from "../io/text.js";
import { isRecord, verifyRecord } from "../record/index.js";
import { withUnpacked } from "./bundle.js";
import { isExam, verifyExam, type VerifyExamOptions } from "./exam.js";
import { merged, type Findings } from "./findings.js";
import { checkTimestamps, type Timestamp } from "./timestamp/check.js";
import { findSubject } from "./timestamp/subject.js";

export interface VerifyOptions extends VerifyExamOptions {
  /** The root certificates that timestamps are checked against. */
  ca?: string;
  /** For a result: its exam and its key, if they are not where the run left them. */
  exam?: string;
  key?: string;
}

export interface Verification extends Findings {
  subject: "exam" | "result" | "record" | "bundle" | "audit" | "study";
  ok: boolean;
  /** The exam's seal, or a record's sha256. */
  seal: string | undefined;
  /** What the subject says of itself, in words. */
  facts: string[];
  timestamps: Timestamp[];
}

type Found = Findings & Pick<Verification, "facts"> & Partial<Pick<Verification, "seal" | "timestamps">>;

/** One kind of folder that can be verified. */
export interface Verifier {
  subject: Verification["subject"];
  accepts(folder: string): boolean;
  verify(folder: string, options: VerifyOptions): Promise<Found>;
}

async function withTimestamps(path: string, options: VerifyOptions, found: Found): Promise<Found> {
  if (found.seal === undefined) return found;
  const { timestamps, problems } = await checkTimestamps(path, options);
  return { ...found, timestamps, problems: [...found.problems, ...problems] };
}

async function examFindings(path: string, options: VerifyOptions): Promise<Found> {
  const { seal, manifest, ledger, revealed, problems, warnings } = await verifyExam(path, {
    ...options,
    seal: undefined,
  });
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
  return withTimestamps(path, options, { seal, facts, checked, problems, warnings });
}

async function resultFindings(path: string, options: VerifyOptions): Promise<Found & { checker?: string }> {
  // Scoring is loaded only here, so that an exam's check does not wait for it.
  const { result, ...findings } = await (await import("./result.js")).verifyResult(path, options);
  if (!result) return { ...findings, facts: [] };
  const { name, status, overall, scoring = 1, origin, seal } = result;
  const facts = [
    `${oneLine(name)}: ${status}, ${overall.right} of ${overall.n} right`,
    `scoring version ${scoring}${origin ? `, from run --${origin}: no certificate` : ""}`,
  ];
  return { ...(await withTimestamps(path, options, { ...findings, seal, facts })), checker: result.checker.sha256 };
}

async function recordFindings(path: string, options: VerifyOptions): Promise<Found> {
  const { summary, problems } = await verifyRecord(path, options);
  const facts = summary ? [`${counted(summary.turns, "turn")}, ${counted(summary.messages, "message")}`] : [];
  return { seal: summary?.sha256, facts, checked: ["every chunk"], problems, warnings: [] };
}

async function bundleFindings(path: string, options: VerifyOptions): Promise<Found> {
  const files = bundleFiles(path);
  const { seal, checker, record } = await readJson(files.header, Bundle);
  // A CA needs a timestamp on the exam or on the result, and not on both.
  const stamped = [files.exam, files.result].filter((dir) => existsSync(dir) && existsSync(findSubject(dir).folder));
  const caOf = (dir: string): string | undefined =>
    stamped.length === 0 || stamped.includes(dir) ? options.ca : undefined;
  const withoutRecord = options.withoutRecord || !record;
  const exam = await examFindings(files.exam, { ...options, withoutRecord, ca: caOf(files.exam) });
  const result = await resultFindings(files.result, { ...options, exam: files.exam, ca: caOf(files.result) });
  const strange = exam.seal !== seal || result.checker !== checker;
  const problems = strange ? ["bundle.json names another exam or checker than the bundle holds"] : [];
  return {
    ...merged([exam, result, { problems }]),
    seal: exam.seal,
    facts: [...exam.facts, ...result.facts],
    timestamps: [...(exam.timestamps ?? []), ...(result.timestamps ?? [])],
  };
}

const VERIFIERS: Verifier[] = [
  { subject: "exam", accepts: isExam, verify: examFindings },
  { subject: "record", accepts: isRecord, verify: recordFindings },
  { subject: "bundle", accepts: isUnpackedBundle, verify: bundleFindings },
  { subject: "result", accepts: isResult, verify: resultFindings },
];

/**
 * Checks an exam, a result, a record or a bundle, whichever lies at `path`, with its timestamps.
 * `others` know further kinds of folder, and are asked first.
 */
export function verify(path: string, options: VerifyOptions = {}, others: Verifier[] = []): Promise<Verification> {
  return withUnpacked(path, async (folder) => {
    const verifier = [...others, ...VERIFIERS].find(({ accepts }) => accepts(folder));
    if (!verifier) {
      const problem = existsSync(path)
        ? "this is not an exam, a result or a record, nor a bundle, an audit or a study"
        : "no such file or folder";
      const next = "Give what `import`, `build`, `run`, `audit`, `study` or `bundle` wrote.";
      throw new BenchError("input", problem, { place: path, next });
    }
    const { seal, facts, checked, problems, warnings, timestamps = [] } = await verifier.verify(folder, options);
    if (options.seal !== undefined && options.seal.trim().toLowerCase() !== seal) {
      const stated = verifier.subject === "exam" ? "the seal" : "its hash";
      problems.push(`${stated} is ${seal ?? "unknown"}, not the ${oneLine(options.seal)} that you gave`);
    }
    const named = (text: string): string => text.replaceAll(folder, path);
    return {
      ...{ subject: verifier.subject, ok: problems.length === 0, seal, facts, checked },
      ...{ problems: problems.map(named), warnings: warnings.map(named) },
      timestamps: timestamps.map((stamp) => ({ ...stamp, file: named(stamp.file), data: named(stamp.data) })),
    };
  });
}
