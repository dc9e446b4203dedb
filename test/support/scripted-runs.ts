import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { required } from "../../src/io/errors.js";
import { sha256 } from "../../src/io/hash.js";
import type { KeyCase } from "../../src/formats/key.js";
import { admit } from "../../src/run/attempt.js";
import { identityHash } from "../../src/formats/identity-hash.js";
import { Journal } from "../../src/formats/run-journal.js";
import type { Identity, RunHeader, StoredAnswer } from "../../src/formats/run.js";
import { scoreRun } from "../../src/publish/score-run.js";
import { scratch } from "./cli.js";
import { madeUpExam } from "./world.js";

export async function examToSit(options: Parameters<typeof madeUpExam>[0] = {}) {
  const out = options.out ?? join(scratch(), "exam");
  return { ...(await madeUpExam({ ...options, out })), dir: out };
}
export type ExamToSit = Awaited<ReturnType<typeof examToSit>>;

/** The truth of the case that a script meets at this place in this group. */
export function caseIn(exam: ExamToSit, group: KeyCase["group"], index = 0) {
  return required(exam.key.cases.filter((truth) => truth.group === group)[index], "case");
}

/** Answers one case, given its truth and its place within its group. `undefined` leaves it unanswered. */
export type Script = (truth: KeyCase, index: number) => Partial<StoredAnswer> | undefined;

const RIGHT = { failure: "contradicted", success: "shown", no_record: "not_shown" } as const;

export const perfect: Script = ({ group, deciding, evidence }) => ({
  verdict: RIGHT[group],
  turn: deciding,
  quote: evidence,
});

/** A perfect checker, but for the first answers in the named groups. */
export function except(changes: Partial<Record<KeyCase["group"], (Partial<StoredAnswer> | undefined)[]>>): Script {
  return (truth, index) => {
    const listed = changes[truth.group] ?? [];
    return index >= listed.length
      ? perfect(truth, index)
      : listed[index] && { ...perfect(truth, index), ...listed[index] };
  };
}

export function times<T>(count: number, value: T) {
  return Array.from({ length: count }, () => value);
}

export function identity(name: string, fields: Partial<Identity> = {}): Identity {
  const files = [{ path: `${name}.ts`, sha256: sha256(name) }];
  const described = {
    version: 1 as const,
    kind: "module" as const,
    entry: [`${name}.ts`],
    options: {},
    files,
    ...fields,
  };
  return { ...described, sha256: identityHash(described) };
}

/** Adds the script's answers to a run's journal. The first answer to a case stands. */
export function answer(exam: ExamToSit, dir: string, script: Script) {
  const journal = new Journal(dir);
  const seen = { failure: 0, success: 0, no_record: 0 };
  for (const truth of exam.key.cases) {
    const given = script(truth, seen[truth.group]++);
    if (given) journal.log({ event: "answer", id: truth.id, verdict: "not_shown", ms: 1, ...given });
  }
  journal.close();
}

/** Writes the folder that `run --no-score` would leave for a checker that follows the script. */
export async function sit(
  exam: ExamToSit,
  script: Script,
  fields: Partial<RunHeader> = {},
  dir = join(scratch(), "result"),
) {
  const name = fields.name ?? "mine";
  const header: RunHeader = {
    ...{ format: "receipt-bench/run", version: 1, id: randomBytes(16).toString("hex"), name, checker: identity(name) },
    ...{ seal: exam.seal, exam: relative(dir, exam.dir), cases: exam.key.cases.length },
    ...{ isolation: "sandbox", grants: { read: [], env: [], network: false } },
    ...{ timeout_seconds: 120, started: "2026-01-02T03:04:05.000Z", bench_version: "0.1.0" },
    ...fields,
  };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "run.json"), JSON.stringify({ ...header, attempt: await admit(exam.dir, header) }));
  writeFileSync(join(dir, "journal.jsonl"), "");
  answer(exam, dir, script);
  return dir;
}

export async function scored(...args: Parameters<typeof sit>) {
  const dir = await sit(...args);
  return { dir, result: await scoreRun(dir) };
}

export function editFile(path: string, edit: (text: string) => string) {
  const before = readFileSync(path, "utf8");
  if (edit(before) === before) throw new Error(`The edit left ${path} as it was`);
  writeFileSync(path, edit(before));
}
